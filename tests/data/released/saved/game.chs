reset
e4
e5
Nf3
comment "Réti would wait."
Nc6
$1
Bb5
comment "[%cal Gb5c6] [%csl Re5]"
back 3
f4
$5
exf4
goto start
e4
e5
Nf3
Nc6
Bb5
tag "White" "Müller, Jörg"
tag "Event" "Club \"Open\""
