local size = 300
local jumps = { { 1, 2 }, { 2, 1 }, { 2, -1 }, { 1, -2 }, { -1, -2 }, { -2, -1 }, { -2, 1 }, { -1, 2 } }
local seen, frontier, depth, count = { [0] = true }, { { 0, 0 } }, 0, 1
while #frontier > 0 do
  local reached = {}
  for _, square in ipairs(frontier) do
    for _, jump in ipairs(jumps) do
      local x, y = square[1] + jump[1], square[2] + jump[2]
      if x >= 0 and x < size and y >= 0 and y < size and not seen[x * size + y] then
        seen[x * size + y], count = true, count + 1
        reached[#reached + 1] = { x, y }
      end
    end
  end
  frontier, depth = reached, depth + 1
end
print(count .. " " .. depth - 1)
