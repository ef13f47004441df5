# Merge sort, written out.
def sorted(items) {
  let n = length($items)
  if $n < 2 { return $items }
  let left = sorted($items[0..$n // 2 - 1])
  let right = sorted($items[$n // 2..$n - 1])
  let merged = []
  let [i, j] = [0, 0]
  while $i + $j < $n {
    if $j == length($right) or ($i < length($left) and $left[$i] <= $right[$j]) {
      $merged += [$left[$i]]
      $i += 1
    } else {
      $merged += [$right[$j]]
      $j += 1
    }
  }
  return $merged
}

let items = sorted(1..70000 | map $it * $it * 7919 % 100003)
print $items[0], $items[35000], $items[-1]
