# The first exercise, solved without chs's own board: read moves, and print where the men end up.
# chs grade replay -- chs scripts/solutions/replay.chs
let empty = "........"
let board = ["RNBQKBNR", "PPPPPPPP", $empty, $empty, $empty, $empty, "pppppppp", "rnbqkbnr"] | map chars $it
let column = {a: 0, b: 1, c: 2, d: 3, e: 4, f: 5, g: 6, h: 7}

let words = []
while true {
  let line = input
  if $line == none { break }
  $words += split $line
}

for move in $words | skip 1 | first ($words[0] ?? 0) {
  let [from, to] = split $move "-" | map {x: $column[$it[0]], y: $it[1] - 1}
  $board[$to.y][$to.x] = $board[$from.y][$from.x]
  $board[$from.y][$from.x] = "."
}
for row in $board { print $row | join "" }
