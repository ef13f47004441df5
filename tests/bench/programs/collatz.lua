local function steps(n)
  local count = 0
  while n ~= 1 do
    if n % 2 == 0 then n = n // 2 else n = 3 * n + 1 end
    count = count + 1
  end
  return count
end

local best, longest = 1, 0
for start = 1, 25000 do
  local n = steps(start)
  if n > longest then best, longest = start, n end
end
print(best .. " " .. longest)
