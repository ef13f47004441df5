# How far a knight is from each square of a large board: a search with a visited set.
let size = 300
let jumps = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]]
let seen = {}
$seen[[0, 0]] = true
let frontier = [[0, 0]]
let depth = 0
while $frontier {
  let reached = []
  for [x, y] in $frontier {
    for [dx, dy] in $jumps {
      let nx = $x + $dx
      let ny = $y + $dy
      if $nx >= 0 and $nx < $size and $ny >= 0 and $ny < $size and [$nx, $ny] not in $seen {
        $seen[[$nx, $ny]] = true
        $reached += [[$nx, $ny]]
      }
    }
  }
  $frontier = $reached
  $depth += 1
}
print length($seen), $depth - 1
