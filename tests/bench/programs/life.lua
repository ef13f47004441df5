local size = 48

local function step(grid)
  local after = {}
  for y = 0, size - 1 do
    after[y] = {}
    for x = 0, size - 1 do
      local near = -grid[y][x]
      for dy = -1, 1 do
        for dx = -1, 1 do near = near + grid[(y + dy) % size][(x + dx) % size] end
      end
      after[y][x] = near == 3 and 1 or near == 2 and grid[y][x] or 0
    end
  end
  return after
end

local grid, alive = {}, 0
for y = 0, size - 1 do
  grid[y] = {}
  for x = 0, size - 1 do grid[y][x] = (x * x + y * 7 + x * y) % 11 // 7 end
end
for _ = 1, 80 do grid = step(grid) end
for y = 0, size - 1 do
  for x = 0, size - 1 do alive = alive + grid[y][x] end
end
print(alive)
