def matrix(size, step):
    return [[(i * step + j) % 17 for j in range(size)] for i in range(size)]


def product(a, b):
    size = len(a)
    rows = []
    for row in a:
        cells = []
        for j in range(size):
            total = 0
            for k in range(size):
                total += row[k] * b[k][j]
            cells.append(total)
        rows.append(cells)
    return rows


c = product(matrix(150, 3), matrix(150, 5))
print(c[7][11], sum(sum(row) for row in c))
