def steps(n):
    count = 0
    while n != 1:
        if n % 2 == 0:
            n //= 2
        else:
            n = 3 * n + 1
        count += 1
    return count


def main():
    best, longest = 1, 0
    for start in range(1, 25001):
        n = steps(start)
        if n > longest:
            best, longest = start, n
    print(best, longest)


main()
