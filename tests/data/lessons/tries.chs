# The questions of tries.tsv.
title "Tries"
setup r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1
quiz "One." hint "Give check." Nc7+ {2*3*4 forks!} (Nf6+? {Idle.} Ke7) Kd8 Nxa8
reset; d4 e6 Nc3 Bb4
quiz "Two." Nf3
reset; e4 a6 e5 d5
quiz "Three." exd6
setup 4k3/8/8/8/8/8/8/4K2R w K - 0 1
quiz "Four." O-O
setup 8/2P5/8/8/8/8/8/k3K3 w - - 0 1
quiz "Five." c8=Q (c8=R? {Less.})
setup 7k/8/8/1p6/2p5/1P3N2/4B3/1N1R3K w - - 0 1
quiz "Six." Nbd2 Kg8 bxc4 Kh8 Rb1 Kg8 Rxb5
ask "Seven." "Qxf7#"
ask "Eight." 0
ask "Nine." 20201
ask "Ten." ["Réti", "king's rook", "rook"]
reset; ask "Eleven." (moves g1 | where $it.to == f3 | first)
ask "Twelve." "!!"
ask "Thirteen." false
