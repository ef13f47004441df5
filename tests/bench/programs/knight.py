def main():
    size = 300
    jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
    seen = {(0, 0)}
    frontier = [(0, 0)]
    depth = 0
    while frontier:
        reached = []
        for x, y in frontier:
            for dx, dy in jumps:
                nx, ny = x + dx, y + dy
                if 0 <= nx < size and 0 <= ny < size and (nx, ny) not in seen:
                    seen.add((nx, ny))
                    reached.append((nx, ny))
        frontier = reached
        depth += 1
    print(len(seen), depth - 1)


main()
