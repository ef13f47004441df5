def fee(n):
    price = 12.5 + n % 40 * 0.35
    if n % 3 == 0:
        price *= 0.8
    if price > 20.001:
        price -= 1.25
    return price * 1.19


def main():
    total, dear = 0, 0
    for n in range(1, 700001):
        paid = fee(n)
        total += paid
        if paid >= 22.2:
            dear += 1
    print(round(total), dear)


main()
