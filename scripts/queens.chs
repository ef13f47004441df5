# Eight queens: put eight of them on the board so that none attacks another.

# The squares that complete the board from this rank up, or none if it cannot be done.
def solve(rank) {
  if $rank > 8 { return squares Q }
  for square in rank $rank {
    if attackers $square white { continue }
    aside {
      put Q $square
      let found = solve($rank + 1)
      if $found { return $found }
    }
  }
  return none
}

clear
let queens = solve 1
for square in $queens { put Q $square }
show
print "Queens on $($queens | join ", ")."
assert not attackers $queens white, "one queen attacks another"
