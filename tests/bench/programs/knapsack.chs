# The best load for a knapsack, in a table that is filled cell by cell.
let items = 120
let room = 8000
let table = 0..$items | map (0..$room | map 0)
for i in 1..$items {
  let weight = 20 + $i * 37 % 190
  let worth = 10 + $i * 91 % 230
  for w in 0..$room {
    let best = $table[$i - 1][$w]
    if $w >= $weight {
      let taken = $table[$i - 1][$w - $weight] + $worth
      if $taken > $best { $best = $taken }
    }
    $table[$i][$w] = $best
  }
}
print $table[$items][$room]
