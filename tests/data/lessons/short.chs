title "Short"
say "Watch **closely**."
e4 e5 {Solid.} (c5 {Sharp.} Nf3) Nf3
say "The knight attacks e5."
arrow f3 e5 red
show

title "A fork"
setup r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1
quiz "Win the rook." hint "Give check." Nc7+ {A fork!} (Nf6+? {Check, and nothing more.}) Kd8 Nxa8
ask "How many squares?" (reach k 2)
