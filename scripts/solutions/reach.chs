# The third exercise, by a search: the squares that a piece can reach on an infinite board.
# chs grade reach -- chs scripts/solutions/reach.chs
let diagonal = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
let steps = {p: [[0, 1]], b: $diagonal, k: $diagonal + [[0, 1], [1, 0], [0, -1], [-1, 0]]}

let piece = (input "Enter piece type (k, b, p): ") ?? "k"
let most = (input "Enter number of moves: ") ?? 5

let seen = {([0, 0]): true}
let frontier = [[0, 0]]
for move in 1..$most {
  let reached = []
  for [x, y] in $frontier {
    for [dx, dy] in $steps[$piece] {
      let there = [$x + $dx, $y + $dy]
      if $there not in $seen {
        $seen[$there] = true
        $reached += [$there]
      }
    }
  }
  $frontier = $reached
}
print "possible locations: $(length $seen)"
