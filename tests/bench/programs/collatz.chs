# The start below a bound with the longest Collatz chain.
def steps(n) {
  let count = 0
  while $n != 1 {
    if $n % 2 == 0 { $n = $n // 2 } else { $n = 3 * $n + 1 }
    $count += 1
  }
  return $count
}

let best = 1
let longest = 0
for start in 1..25000 {
  let n = steps($start)
  if $n > $longest { $best = $start; $longest = $n }
}
print $best, $longest
