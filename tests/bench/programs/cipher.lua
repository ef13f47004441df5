local plain, secret, key = "abcdefghijklmnopqrstuvwxyz", "qwertyuiopasdfghjklzxcvbnm", {}
for i = 1, 26 do key[plain:sub(i, i)] = secret:sub(i, i) end

local function encoded(text)
  local out = {}
  for i = 1, #text do
    local c = text:sub(i, i)
    out[i] = key[c] or c
  end
  return table.concat(out)
end

local sentences = {}
for n = 1, 40 do sentences[n] = "the threat is stronger than its execution, said player " .. n .. "." end
local text = table.concat(sentences, " ")
for _ = 1, 1000 do text = encoded(text) end
print(text:sub(1, 30) .. " " .. #text)
