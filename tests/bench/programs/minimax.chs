# Noughts and crosses, searched to the end after each of three first moves.
let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]
let board = [0, 0, 0, 0, 0, 0, 0, 0, 0]
let nodes = 0

def has_won(player) {
  for [a, b, c] in $lines {
    if $board[$a] == $player and $board[$b] == $player and $board[$c] == $player { return true }
  }
  return false
}

def value(player) {
  $nodes += 1
  if has_won(-$player) { return -1 }
  let best = none
  for cell in 0..8 {
    if $board[$cell] != 0 { continue }
    $board[$cell] = $player
    let worth = -value(-$player)
    $board[$cell] = 0
    if $best == none or $worth > $best { $best = $worth }
  }
  return $best ?? 0
}

let total = 0
for cell in [0, 1, 4] {
  $board[$cell] = 1
  $total += value(-1)
  $board[$cell] = 0
}
print $total, $nodes
