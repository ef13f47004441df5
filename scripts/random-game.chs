# Two players who know the rules and nothing else, except that they never miss a mate in one.
# Give a number as an argument to see the same game again: chs scripts/random-game.chs 7
if $args { seed $args[0] }

tag White "Random mover"
tag Black "Random mover"
while moves and ply < 200 {
  if mate 1 { play (mate 1) } else { play (moves | pick) }
}
history
show
status
score
