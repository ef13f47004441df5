local function sorted(items)
  local n = #items
  if n < 2 then return items end
  local left = sorted(table.move(items, 1, n // 2, 1, {}))
  local right = sorted(table.move(items, n // 2 + 1, n, 1, {}))
  local merged, i, j = {}, 1, 1
  for k = 1, n do
    if j > #right or (i <= #left and left[i] <= right[j]) then
      merged[k], i = left[i], i + 1
    else
      merged[k], j = right[j], j + 1
    end
  end
  return merged
end

local items = {}
for n = 1, 70000 do items[n] = n * n * 7919 % 100003 end
items = sorted(items)
print(items[1] .. " " .. items[35001] .. " " .. items[#items])
