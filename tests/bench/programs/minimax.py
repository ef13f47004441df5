LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
board = [0] * 9
nodes = 0


def has_won(player):
    for a, b, c in LINES:
        if board[a] == player and board[b] == player and board[c] == player:
            return True
    return False


def value(player):
    global nodes
    nodes += 1
    if has_won(-player):
        return -1
    best = None
    for cell in range(9):
        if board[cell] != 0:
            continue
        board[cell] = player
        worth = -value(-player)
        board[cell] = 0
        if best is None or worth > best:
            best = worth
    return best or 0


total = 0
for first in (0, 1, 4):
    board[first] = 1
    total += value(-1)
    board[first] = 0
print(total, nodes)
