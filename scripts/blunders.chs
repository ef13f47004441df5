# The moves of a game that lose two pawns or more, by an engine's count.
if not $args {
  print "usage: chs scripts/blunders.chs FILE.pgn [GAME]"
  quit
}
load $args[0] ($args + [1])[1]
set movetime 50

# For White. Past six pawns a game is decided, and a move can lose no more.
def verdict() { return [-6, [eval, 6] | min] | max }

goto start
let before = verdict
while nextmove {
  let better = best
  let is_white = turn == white
  next
  let after = verdict
  let loss = $after - $before
  if $is_white { $loss = -$loss }
  if $loss >= 2 and lastmove != $better {
    print "half-move $(ply): $(lastmove) loses $loss; $better was better"
  }
  $before = $after
}
