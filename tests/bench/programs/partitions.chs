# The ways to write a number as a sum, by plain recursion.
def ways(n, largest) {
  if $n == 0 { return 1 }
  if $n < 0 or $largest == 0 { return 0 }
  return ways($n - $largest, $largest) + ways($n, $largest - 1)
}

print ways(46, 46)
