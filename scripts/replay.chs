# The first exercise: moves by hand, and the board that they leave.
# The same moves are in data/replay.txt, for `chs replay < scripts/data/replay.txt`.

e2-e4 e7-e5
g1-f3 b8-c6
f1-b5 a7-a6
say "After six moves, with rank 1 first:"
show plain

# A move by hand needs no rules, and `rules off` drops the note that says so.
rules off
d1-d8 h4-h1
say "The queen has jumped to d8, and a move from the empty h4 has emptied h1:"
show plain
