# A first lesson. Run it, or try: chs present scripts/lessons/pieces.chs

title "How the pieces move"
say "Every square has a name: the letter of its **file**, then the number of its **rank**.
The marked square is e4. White moves first, and the players take turns."
mark e4 blue
show
ask "On which square does the white queen start?" (squares Q)

title "The rook"
clear; put white Rd4
say "The rook slides along a rank or a file, as far as the way is clear."
arrow d4 [d8, d1, a4, h4]
show
ask "To how many squares can this rook move?" (moves | count)

clear; put white Rb2; put black g2 Nb7 Bb5
say "A piece **captures** by landing on an enemy, which leaves the board. A rook cannot jump."
quiz "Capture the bishop." hint "Look up the b-file." Rxb5 {The knight was out of reach behind it.} (Rxg2? {That is a pawn.})

title "The bishop"
clear; put white Bd4
say "The bishop slides along the diagonals, so it stays on squares of one colour all game."
arrow d4 [a1, h8, a7, g1]
show
ask "Could this bishop ever stand on d5? Answer yes or no." (colour d4 == colour d5)

title "The queen"
clear; put white Qd4
say "The queen moves like a rook or like a bishop, as she chooses. No piece is stronger."
arrow d4 [d8, d1, a4, h4]; arrow d4 [a1, h8, a7, g1] blue
show
ask "To how many squares can she move?" (moves | count)

title "The knight"
clear; put white Nd4 c4 d5 e4
say "The knight goes two squares one way and one to the side. It **jumps** over anything between,
and always lands on the other colour."
mark (attacks d4)
show

clear; put white Ng1; put black Rg3 Bf3 h2
quiz "The knight can capture just one of these. Which?" hint "Two up, one across." Nxf3

title "The pawn"
clear; put white b2 f4; put black Ne5 Bg5
say "A pawn steps straight ahead, one square, or two on its first move. It never goes back.

It captures differently: one square **diagonally** forward."
arrow b2 b4; arrow f4 f5; arrow f4 [e5, g5] red
show

clear; put white c7; put black Rh2
say "A pawn that reaches the far side becomes a queen, a rook, a bishop or a knight."
quiz "Make a queen." hint "It is written c8=Q." c8=Q (c8=R? {That is allowed, but a queen is stronger.})

setup 4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1
d5
say "A pawn that steps two squares and lands beside an enemy pawn may be captured as if it had
stepped only one, but only on the very next move. This is called *en passant*."
quiz "Capture en passant." hint "Your pawn lands on d6." exd6

title "The king"
setup 4k3/8/8/8/8/8/r7/4K3 w - - 0 1
say "The king steps one square in any direction, but never onto a square that an enemy attacks.
Here the rook guards the whole second rank."
mark d1 f1; mark d2 e2 f2 red
show
assert (moves | map $it.to | sort) == [d1, f1]

setup 4k3/8/8/8/8/8/5PPP/4K2R w K - 0 1
say "Once in a game the king may **castle**: he goes two squares towards a rook, and the rook hops
over him. Neither may have moved before, the way must be clear, and the king may not be attacked
where he starts, passes or lands."
quiz "Castle." hint "Move the king to g1." O-O

title "Check and checkmate"
setup 6k1/8/8/8/8/8/8/R3K3 w - - 0 1
Ra8+
say "An attack on the king is **check**. You must answer it at once: move away, block it or
capture the attacker."
arrow a8 g8 red; mark f7 g7 h7
show
assert check and (moves | count) == 3

setup 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1
say "A check that has no answer is **checkmate**, and wins the game."
quiz "Give checkmate." hint "The king's own pawns are in his way." Ra8#
