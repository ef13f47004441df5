local lines = { { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 1, 4, 7 }, { 2, 5, 8 }, { 3, 6, 9 }, { 1, 5, 9 }, { 3, 5, 7 } }
local board, nodes = { 0, 0, 0, 0, 0, 0, 0, 0, 0 }, 0

local function has_won(player)
  for _, line in ipairs(lines) do
    if board[line[1]] == player and board[line[2]] == player and board[line[3]] == player then return true end
  end
  return false
end

local function value(player)
  nodes = nodes + 1
  if has_won(-player) then return -1 end
  local best
  for cell = 1, 9 do
    if board[cell] == 0 then
      board[cell] = player
      local worth = -value(-player)
      board[cell] = 0
      if not best or worth > best then best = worth end
    end
  end
  return best or 0
end

local total = 0
for _, cell in ipairs({ 1, 2, 5 }) do
  board[cell] = 1
  total = total + value(-1)
  board[cell] = 0
end
print(total .. " " .. nodes)
