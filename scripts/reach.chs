# The third exercise: on how many squares of an infinite board can a piece stand after N moves?
# `chs reach k 5` answers one such question.

say "The king in 5 moves, the pawn in 20, and the brigadier in 10:"
reach k 5
reach p 20
reach b 10

say "The brigadier steps one square diagonally. Each square shows the moves that it takes:"
show reach b 2

0..5 | map moves: $it, king: reach k $it, brigadier: reach b $it, pawn: reach p $it
