# A worksheet: chs export scripts/lessons/mate-in-two.chs -o sheet.html --per-page 6

title "Mate in two"
say "Find the move that forces checkmate on the next. Look at checks first, however costly."

setup 2r3k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1
quiz "The back rank." hint "Two against one." Re8+ Rxe8 Rxe8# {The king's own pawns shut him in.}

setup r6k/6pp/7N/8/2Q5/8/6PP/6K1 w - - 0 1
quiz "Smother the king." hint "Fill his last free square." Qg8+! (Nf7+? Kg8 {The king gets out of the corner.}) Rxg8 Nf7#

setup 5r1k/4Nppp/8/8/8/3Q4/PP6/1K2R3 w - - 0 1
quiz "Knight and rook." hint "Open the h-file." Qxh7+! Kxh7 Rh1# {Anastasia's mate: the knight guards g8 and g6.}

setup 4kb2/5ppp/5q2/5b2/8/2P5/PP1N1PPP/2KR3R b - - 0 1
quiz "Two bishops." hint "Lure the b-pawn away." Qxc3+! bxc3 Ba3# {Boden's mate, on crossing diagonals.}

setup 8/8/8/8/8/5k2/r7/7K b - - 0 1
quiz "No check this time." hint "Bring the king." Kg3 (Rg2? {Stalemate.}) Kg1 Ra1#

setup kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1
quiz "A quiet sacrifice." hint "Black would rather not move." Ra6! bxa6 (Bc7 Rxa7#) b7#
