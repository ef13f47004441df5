local players, members = {}, {}
for n = 1, 100000 do
  players[n] = { name = "p" .. n, club = n * 31 % 97, points = n * n % 23, rating = 1000 + n * 7919 % 1801 }
end
table.sort(players, function(a, b)
  if a.points ~= b.points then return a.points > b.points end
  if a.rating ~= b.rating then return a.rating > b.rating end
  return a.name < b.name
end)
for _, player in ipairs(players) do
  members[player.club] = members[player.club] or {}
  table.insert(members[player.club], player)
end
local best, best_top = -1, -1
for club, team in pairs(members) do
  local top = 0
  for i = 1, 10 do top = top + team[i].rating end
  if top > best_top or top == best_top and club > best then best, best_top = club, top end
end
print(players[1].name .. " " .. players[#players].name .. " " .. best .. " " .. best_top)
