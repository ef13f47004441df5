# Conway's Life on a board whose edges meet.
let size = 48

def step(grid) {
  let after = $grid
  for y in 0..$size - 1 {
    for x in 0..$size - 1 {
      let near = -$grid[$y][$x]
      for dy in [-1, 0, 1] {
        for dx in [-1, 0, 1] { $near += $grid[($y + $dy) % $size][($x + $dx) % $size] }
      }
      if $near == 3 { $after[$y][$x] = 1 } else if $near != 2 { $after[$y][$x] = 0 }
    }
  }
  return $after
}

let grid = []
for y in 0..$size - 1 { $grid += [(0..$size - 1 | map ($it * $it + $y * 7 + $it * $y) % 11 // 7)] }
for generation in 1..80 { $grid = step($grid) }
print $grid | flatten | sum
