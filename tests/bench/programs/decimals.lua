local function fee(n)
  local price = 12.5 + n % 40 * 0.35
  if n % 3 == 0 then price = price * 0.8 end
  if price > 20.001 then price = price - 1.25 end
  return price * 1.19
end

local total, dear = 0, 0
for n = 1, 700000 do
  local paid = fee(n)
  total = total + paid
  if paid >= 22.2 then dear = dear + 1 end
end
print(math.floor(total + 0.5) .. " " .. dear)
