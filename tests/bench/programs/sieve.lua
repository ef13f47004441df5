local limit = 1000000
local is_prime, primes = {}, {}
for n = 1, limit do is_prime[n] = n >= 2 end
for n = 2, limit do
  if is_prime[n] then
    primes[#primes + 1] = n
    for multiple = n * n, limit, n do is_prime[multiple] = false end
  end
end
local twins = 0
for _, p in ipairs(primes) do
  if p > 2 and is_prime[p - 2] then twins = twins + 1 end
end
print(#primes .. " " .. twins)
