local syllables = { "ka", "ro", "mi", "ten", "sul", "ba", "vo", "lin", "de", "pu", "gar", "es", "no" }
local counts, seed = {}, 7
for _ = 1, 400000 do
  seed = (seed * 1103515245 + 12345) % 2147483648
  local word = syllables[seed // 16 % 13 + 1] .. syllables[seed // 4096 % 13 + 1] .. syllables[seed // 1048576 % 13 + 1]
  counts[word] = (counts[word] or 0) + 1
end
local commonest, most, size = "", 0, 0
for word, n in pairs(counts) do
  size = size + 1
  if n > most or (n == most and word < commonest) then commonest, most = word, n end
end
print(size .. " " .. commonest .. " " .. most)
