# Paul Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.

tag White "Morphy, Paul"; tag Black "Duke of Brunswick and Count Isouard"
tag Site "Paris"; tag Date "1858.??.??"

title "The Opera Game"
say "In 1858 Paul Morphy played two amateurs in a box at the opera in Paris. Watch one thing throughout:
how many pieces each side has brought into play."

title "The first moves"
1. e4 e5 2. Nf3 d6 3. d4 {White attacks e5 twice.} Bg4?! {Black defends it by pinning the knight.}
arrow g4 d1 red
show

title "A lead in development"
4. dxe5 Bxf3 {Black gives up the bishop so as not to lose a pawn.} (4... dxe5 5. Qxd8+ Kxd8 6. Nxe5 {With the queens gone there is no pin.})
5. Qxf3 dxe5 6. Bc4
say "Two white pieces are out, and both aim at f7, which only the king defends."
arrow [f3, c4] f7 red
show
aside { play "--"; assert mate 1 == ["Qxf7#"] }

6... Nf6?
quiz "The knight blocks the queen. Move her so that she attacks two pawns." hint "Line her up behind the bishop." Qb3 {Now both f7 and b7 are attacked.}

7... Qe7 {This guards f7, but shuts in the bishop.}
8. Nc3 {Morphy brings out another piece.} (8. Qxb7 Qb4+ {White has won a pawn, but the queens come off.}) c6 9. Bg5
say "All White's minor pieces are in play. Black's knight is pinned, and the queen blocks the bishop,
which blocks the rook."
arrow g5 e7 red; mark f8 h8 b8 a8 yellow
show

title "Opening the lines"
9... b5?
say "Black tries to chase the bishop away. But the side with more pieces in play wants open lines, and
can afford to pay for them."
quiz "Do not retreat." hint "Give a knight for two pawns and a check." Nxb5! cxb5 Bxb5+ (Bd5? {This goes after a rook, and lets the king off.})

11... Nbd7 12. O-O-O {The king goes to safety, and a rook arrives on the open file.} Rd8
say "Both black knights are pinned. Everything turns on d7."
arrow b5 e8 red; arrow g5 e7 red; arrow d1 d7
show

13. Rxd7! Rxd7 14. Rd1 {The last piece joins in, and the rook on d7 is pinned in its turn.} Qe6
say "White has given a rook for a knight, to swap an attacker that he can replace for a defender
that Black cannot."
mark d7 red; mark f8 h8 yellow
show

title "The finish"
15. Bxd7+ Nxd7
assert (mate 2 | count) == 3
quiz "Mate in two." hint "Only the knight keeps the rook from d8." Qb8+!! {The knight is dragged away.} Nxb8 Rd8#
tag Result "1-0"

say "White has only a rook and a bishop left, and both take part in the mate. Black's rook and bishop
never moved."
arrow g5 d8; mark f8 h8 yellow
show
ask "By how many points of material is Black ahead at the end?" (0 - score)
