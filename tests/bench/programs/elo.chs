# Ratings after a long season, by Elo's formula.
def expected(own, other) { return 1 / (1 + 10 ^ (($other - $own) / 400)) }

let ratings = 0..49 | map 1500 + 7 * $it
let seed = 1
for game in 1..350000 {
  $seed = ($seed * 1103515245 + 12345) % 2147483648
  let a = $seed // 7 % 50
  let b = ($a + 1 + $seed // 1000 % 49) % 50
  let points = [0, 0.5, 1][$seed // 100000 % 3]
  if $a > $b + 20 { $points = 1 }
  let change = 16 * ($points - expected($ratings[$a], $ratings[$b]))
  $ratings[$a] += $change
  $ratings[$b] -= $change
}
print round($ratings | min), round($ratings | max)
