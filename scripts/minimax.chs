# A small player that looks ahead and counts material, against one that moves at random.
# Give how many half-moves it looks ahead as an argument: chs scripts/minimax.chs 3
let depth = $args[0] ?? 2
let checkmated = -1000

# The position's worth to the side to move, between what each side is sure of already.
def worth(depth, floor, ceiling) {
  if checkmate { return $checkmated - $depth }
  if stalemate { return 0 }
  if $depth == 0 {
    if turn == white { return score }
    return -score
  }
  for move in moves {
    aside {
      play $move
      $floor = [$floor, -worth($depth - 1, -$ceiling, -$floor)] | max
    }
    if $floor >= $ceiling { break }
  }
  return $floor
}

# A move's worth, and then how few answers it leaves, which is what corners a king.
def merit(move) {
  aside {
    play $move
    return [-worth($depth - 1, 2 * $checkmated, -2 * $checkmated), -(moves | count)]
  }
}

seed 1
tag White "Minimax"
tag Black "Random mover"
while moves and ply < 120 {
  if turn == white { play (moves | max merit $it) } else { play (moves | pick) }
}
history
show
status
