# The primes below a million, and the twins among them.
let limit = 1000000
let is_prime = 0..$limit | map $it >= 2
let primes = []
for n in 2..$limit {
  if not $is_prime[$n] { continue }
  $primes += [$n]
  let multiple = $n * $n
  while $multiple <= $limit {
    $is_prime[$multiple] = false
    $multiple += $n
  }
}
print length($primes), ($primes | where $it > 2 and $is_prime[$it - 2] | count)
