local function ways(n, largest)
  if n == 0 then return 1 end
  if n < 0 or largest == 0 then return 0 end
  return ways(n - largest, largest) + ways(n, largest - 1)
end

print(ways(46, 46))
