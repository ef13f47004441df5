rules off
reset
e4
e5
Nf3
comment "Réti would wait."
Nc6
$1
Bb5
comment "[%cal Gb5c6] [%csl Re5]"
remove d8
put Qh5
a2-a5
turn white
Qxf7+
back 8
f4
$5
exf4
goto start
e4
e5
Nf3
Nc6
Bb5
remove d8
put Qh5
a2-a5
turn white
Qxf7+
tag "White" "Müller, Jörg"
tag "Event" "Club \"Open\""
rules off
