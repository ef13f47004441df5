local items, room, cells = 120, 8000, {}
for i = 0, items do
  cells[i] = {}
  for w = 0, room do cells[i][w] = 0 end
end
for i = 1, items do
  local weight, worth = 20 + i * 37 % 190, 10 + i * 91 % 230
  for w = 0, room do
    local best = cells[i - 1][w]
    if w >= weight then
      local taken = cells[i - 1][w - weight] + worth
      if taken > best then best = taken end
    end
    cells[i][w] = best
  end
end
print(cells[items][room])
