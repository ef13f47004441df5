# A knight's tour, by Warnsdorff's rule: always go where the fewest ways lead on.
# Give another starting square as an argument: chs scripts/knights-tour.chs d4
let start = $args[0] ?? a1
# For each square that has been visited, the number of the step that lands on it.
let steps = {}

# The squares not yet visited that a knight on this square attacks.
def exits(from) {
  aside {
    put N $from
    return attacks $from | where $it not in $steps
  }
}

# Goes on from a square to all the rest. The rule seldom fails; where it does, this steps back.
def visit(here) {
  $steps[$here] = length($steps) + 1
  if length $steps == 64 { return true }
  for next in exits $here | sort (exits $it | count) {
    if visit $next { return true }
  }
  $steps = without $steps $here
  return false
}

clear
assert visit $start, "there is no tour from $start"
for rank in 1..8 | reverse {
  print 1..8 | map pad $steps[square $it $rank] -2 | join "  "
}
