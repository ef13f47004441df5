# A worksheet of mates in two that arose in a club's games.
# chs export scripts/club-puzzles.chs -o puzzles.html
title "Mates from our own games"

# One puzzle from each game at most, and none that is already mate in one.
let puzzles = games data/club.pgn | unique
  | find (mate 2 and not mate 1) | first 6

for puzzle in $puzzles {
  load $puzzle
  quiz "$(tag White) against $(tag Black), $(year). Mate in two." (mate 2)
}
