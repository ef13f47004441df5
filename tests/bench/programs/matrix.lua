local function matrix(size, step)
  local rows = {}
  for i = 1, size do
    rows[i] = {}
    for j = 1, size do rows[i][j] = ((i - 1) * step + j - 1) % 17 end
  end
  return rows
end

local function product(a, b)
  local size, rows = #a, {}
  for i, row in ipairs(a) do
    local cells = {}
    for j = 1, size do
      local total = 0
      for k = 1, size do total = total + row[k] * b[k][j] end
      cells[j] = total
    end
    rows[i] = cells
  end
  return rows
end

local c, sum = product(matrix(150, 3), matrix(150, 5)), 0
for _, row in ipairs(c) do
  for _, cell in ipairs(row) do sum = sum + cell end
end
print(c[8][12] .. " " .. sum)
