# The product of two matrices, as lists of lists.
def matrix(size, step) {
  let rows = []
  for i in 0..$size - 1 { $rows += [(0..$size - 1 | map ($i * $step + $it) % 17)] }
  return $rows
}

def product(a, b) {
  let last = length($a) - 1
  let rows = []
  for row in $a {
    let cells = []
    for j in 0..$last {
      let total = 0
      for k in 0..$last { $total += $row[$k] * $b[$k][$j] }
      $cells += [$total]
    }
    $rows += [$cells]
  }
  return $rows
}

let c = product(matrix(150, 3), matrix(150, 5))
print $c[7][11], ($c | map ($it | sum) | sum)
