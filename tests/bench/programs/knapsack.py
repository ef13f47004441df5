def main():
    items, room = 120, 8000
    table = [[0] * (room + 1) for _ in range(items + 1)]
    for i in range(1, items + 1):
        weight = 20 + i * 37 % 190
        worth = 10 + i * 91 % 230
        for w in range(room + 1):
            best = table[i - 1][w]
            if w >= weight:
                taken = table[i - 1][w - weight] + worth
                if taken > best:
                    best = taken
            table[i][w] = best
    print(table[items][room])


main()
