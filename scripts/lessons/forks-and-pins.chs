# The two tactics that decide most beginners' games.

title "Forks and pins"
say "Your opponent has one move at a time. Make two threats at once, or attack something that cannot
run, and one move is not enough."

title "The fork"
setup 2q3k1/pp3ppp/8/3N4/8/8/PP3PPP/3R2K1 w - - 0 1
Ne7+
say "A **fork** is one man attacking two. This one is a check, so the king must move and the queen is lost."
arrow e7 [g8, c8] red
show
Kf8 Nxc8
say "A knight forks best, because no other kind of piece that it attacks can attack it back."
show

setup r3k3/pp6/8/3N4/8/8/PP4PP/4K3 w - - 0 1
quiz "Win the rook." hint "Find a square from which the knight attacks both e8 and a8." Nc7+ {A fork!} (Nf6+? {Check, and nothing more.}) (Nb6? axb6 {A pawn guarded that square.}) Kd7 Nxa8

setup 6k1/pp3ppp/2n1b3/8/3PP3/8/PP3PPP/3R2K1 w - - 0 1
say "Even a pawn can fork, and it is glad to be traded for a piece."
quiz "Win a piece for a pawn." hint "One step attacks both." d5 {Only one of them can get away.} Bxd5 exd5 (Rxd5)

reset
d4 Nf6 Bg5 c6 e3?
say "Forks feed on **undefended** men. White's last move cut the bishop off from home."
quiz "Win the bishop." hint "Give a check that also looks along the fifth rank." Qa5+ {Check, and an attack on g5.} c3 Qxg5

title "The pin"
reset
e4 e5 Nf3 Nc6 Bb5 d6
say "A man is **pinned** when it shields something more precious. This knight shields the king, so it
may not move at all."
arrow b5 e8 red; mark (pinned) yellow
show
ask "How many legal moves would the knight on c6 have if it were Black's turn?" 0
aside { turn black; assert not moves c6 }

setup 6k1/pp4pp/8/3r4/8/8/PP2B1PP/6K1 w - - 0 1
quiz "Win the rook." hint "King and rook stand on one diagonal." Bc4 {The rook cannot leave the diagonal, and cannot move along it.} (Bf3? Rd2 {An attack without a pin: the rook just moves.}) Kf8 Bxd5

title "Attack the pinned piece"
setup 4k3/pp4pp/3p4/4n3/8/8/PP3PPP/4R1K1 w - - 0 1
say "A pinned piece will still be there next move. Do not hurry to take it: attack it again, with
something cheap."
arrow e1 e8 red
quiz "Win the knight." hint "A pawn can reach it in one move." f4 (Rxe5+? dxe5 {That gave a rook for a knight.}) Kd7 fxe5

title "Both at once"
setup 6k1/pp1q1ppp/8/8/4N3/8/PP3P1P/6RK w - - 0 1
say "A pinned man only seems to defend."
quiz "Win the queen." hint "Can the pawn on g7 really capture?" Nf6+ {The g-pawn is pinned by the rook.} Kf8 Nxd7+

say "**On every move, ask:** which enemy men are undefended, and which stand in line with their king?"
