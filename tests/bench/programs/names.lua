local surnames = { "smith", "IVANOV", "Garcia", "mueller", "ROSSI", "novak", "Tanaka" }
local given = { "anna", "Boris", "CARLA", "dmitri", "Elena" }

local function capitalised(word) return word:sub(1, 1):upper() .. word:sub(2):lower() end

local lines, found = {}, 0
for n = 1, 120000 do
  local line = "  " .. surnames[n % 7 + 1] .. " , " .. given[n % 5 + 1] .. "," .. 1200 + n % 1400 .. " "
  local parts = {}
  for part in line:gmatch("[^,]+") do parts[#parts + 1] = part:match("^%s*(.-)%s*$") end
  lines[n] = capitalised(parts[2]) .. " " .. capitalised(parts[1]) .. " [" .. parts[3] .. "]"
end
for _, line in ipairs(lines) do
  if line:find("a Ro", 1, true) then found = found + 1 end
end
print(lines[#lines] .. " " .. #table.concat(lines, "\n") .. " " .. found)
