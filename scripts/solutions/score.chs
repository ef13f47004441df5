# The second exercise: read a board, and say who is ahead in material.
# chs grade score -- chs scripts/solutions/score.chs
let worth = {P: 1, N: 3, B: 3, R: 5, Q: 10, K: 0}
let points = {white: 0, black: 0}

for row in ["8th", "7th", "6th", "5th", "4th", "3rd", "2nd", "1st"] {
  let line = input "Please type 8 characters for the $row row of the chessboard: "
  for letter in chars ($line ?? "") {
    $points.white += $worth[$letter] ?? 0
    if $letter != upper $letter { $points.black += $worth[upper $letter] }
  }
}

let verdict = "this game is a tie"
if $points.white > $points.black { $verdict = "White is winning" }
if $points.black > $points.white { $verdict = "Black is winning" }
print "White has a score of $($points.white) and Black has a score of $($points.black), so $verdict"
