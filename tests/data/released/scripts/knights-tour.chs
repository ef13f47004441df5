# A knight's tour, by Warnsdorff's rule: always go where the fewest ways lead on.
# Give another starting square as an argument: chs scripts/knights-tour.chs d4
let path = [($args + [a1])[0]]

# The squares not yet visited that a knight on this square attacks.
def exits(square) {
  aside {
    put N $square
    return attacks $square | where not $it in $path
  }
}

# Extends the path to all 64 squares. The rule seldom fails; where it does, this steps back.
def extend() {
  let length = $path | count
  if $length == 64 { return true }
  for square in exits($path | last) | sort (exits $it | count) {
    $path = $path + [$square]
    if extend { return true }
    $path = $path | first $length
  }
  return false
}

# The number of the step that lands on a square, two places wide.
def step(square) {
  let number = 1 + (0..63 | where $path[$it] == $square | first)
  if $number < 10 { return " $number" }
  return $number
}

clear
assert extend, "there is no tour from $($path[0])"
for rank in 1..8 | reverse {
  print 0..7 | map step "$("abcdefgh"[$it])$rank" | join "  "
}
