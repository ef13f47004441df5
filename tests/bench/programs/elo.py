def expected(own, other):
    return 1 / (1 + 10 ** ((other - own) / 400))


def main():
    ratings = [1500 + 7 * n for n in range(50)]
    seed = 1
    for _ in range(350000):
        seed = (seed * 1103515245 + 12345) % 2147483648
        a = seed // 7 % 50
        b = (a + 1 + seed // 1000 % 49) % 50
        points = (0, 0.5, 1)[seed // 100000 % 3]
        if a > b + 20:
            points = 1
        change = 16 * (points - expected(ratings[a], ratings[b]))
        ratings[a] += change
        ratings[b] -= change
    print(round(min(ratings)), round(max(ratings)))


main()
