# The second exercise: who is ahead in material?
# `chs score scripts/data/endgame.txt` prints the same sentence for one board.

load data/start.txt top 8
score

load data/endgame.txt top 8
show
say "Two rooks against a queen, which is worth 10 here:"
score

say "With the queen at 9, as many books have it:"
values q 9
score
