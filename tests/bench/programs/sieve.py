def main():
    limit = 1000000
    is_prime = [n >= 2 for n in range(limit + 1)]
    primes = []
    for n in range(2, limit + 1):
        if not is_prime[n]:
            continue
        primes.append(n)
        for multiple in range(n * n, limit + 1, n):
            is_prime[multiple] = False
    print(len(primes), sum(1 for p in primes if p > 2 and is_prime[p - 2]))


main()
