local function expected(own, other) return 1 / (1 + 10 ^ ((other - own) / 400)) end

local ratings, seed, results = {}, 1, { 0, 0.5, 1 }
for n = 1, 50 do ratings[n] = 1500 + 7 * (n - 1) end
for _ = 1, 350000 do
  seed = (seed * 1103515245 + 12345) % 2147483648
  local a = seed // 7 % 50 + 1
  local b = (a + seed // 1000 % 49) % 50 + 1
  local points = a > b + 20 and 1 or results[seed // 100000 % 3 + 1]
  local change = 16 * (points - expected(ratings[a], ratings[b]))
  ratings[a] = ratings[a] + change
  ratings[b] = ratings[b] - change
end
local low, high = math.min(table.unpack(ratings)), math.max(table.unpack(ratings))
print(math.floor(low + 0.5) .. " " .. math.floor(high + 0.5))
