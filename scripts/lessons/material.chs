# What the men are worth, and when an exchange pays.

title "Counting material"
say "Before you capture, count. A pawn is worth **1**, a knight or a bishop **3**, a rook **5** and
the queen **10** (many books say 9). The king has no price, because he is never captured."
show
ask "What is one whole army worth?" (score white)

title "Who is ahead?"
setup 2r3k1/pp3ppp/2n5/8/8/1B3N2/PP3PP1/3R2K1 w - - 0 1
say "You need not add up everything. Cross off what both sides have, and count only what is left."
mark b3; mark h7 red
show
ask "By how many points is White ahead?" (score)

setup 3q2k1/5ppp/8/8/8/8/5PPP/2R1R1K1 w - - 0 1
say "Different men can be worth the same."
show
ask "What are White's two rooks worth together?" (5 * count R)
assert score == 0

title "Free men"
say "A man that is attacked and not defended is **hanging**. Look for one on every move, on both sides
of the board."
setup 6k1/pp3ppp/4p3/3n4/b7/8/PP3PPP/3Q2K1 w - - 0 1
assert a4 in hanging and not (d5 in hanging)
quiz "The queen can take a knight or a bishop. Take the free one." hint "Which of them does a pawn defend?" Qxa4 {Nothing can take back.} (Qxd5? exd5 {You won 3 and lost 10.})

title "Good exchanges"
say "A defended man is still worth taking if it is worth more than the one that takes it."
setup 6k1/pp3pp1/2p1b2p/3r4/8/2N4P/PP3PP1/4R1K1 w - - 0 1
let before = score
quiz "Two captures are possible. Choose the one that gains." hint "Use your cheaper piece." Nxd5 (Rxe6? fxe6 {That gave 5 for 3.}) Bxd5
ask "How many points did White gain?" (score - $before)

title "Attackers and defenders"
setup 3r2k1/pp3ppp/8/3n4/8/8/PP1R1PPP/3R2K1 w - - 0 1
say "When several men aim at one square, count both sides. Two rooks attack this knight, one behind the
other, and only one defends it."
arrow d2 d5; arrow d8 d5 red
quiz "Win the knight." Rxd5 Rxd5 Rxd5 {A rook for a rook, and the knight is the profit.}

setup 3r2k1/pp3ppp/4b3/3n4/8/8/PP1R1PPP/3R2K1 w - - 0 1
say "Now there are two defenders, and the cheaper one takes back first."
Rxd5? Bxd5 Rxd5? Rxd5
show
ask "White took two pieces and lost both rooks. How many points did White lose by it?" (2 * 5 - 2 * 3)

title "Mate beats any count"
setup 4r1k1/5ppp/8/8/Q7/1r6/P4PPP/6K1 w - - 0 1
quiz "You can take either rook. Which is better?" hint "Look at the black king." Qxe8# {Points no longer matter.} (axb3? Re1# {Your own king was in the same danger.})
