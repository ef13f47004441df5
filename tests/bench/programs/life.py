SIZE = 48


def step(grid):
    after = [row[:] for row in grid]
    for y in range(SIZE):
        for x in range(SIZE):
            near = -grid[y][x]
            for dy in (-1, 0, 1):
                for dx in (-1, 0, 1):
                    near += grid[(y + dy) % SIZE][(x + dx) % SIZE]
            if near == 3:
                after[y][x] = 1
            elif near != 2:
                after[y][x] = 0
    return after


grid = [[(x * x + y * 7 + x * y) % 11 // 7 for x in range(SIZE)] for y in range(SIZE)]
for generation in range(80):
    grid = step(grid)
print(sum(map(sum, grid)))
