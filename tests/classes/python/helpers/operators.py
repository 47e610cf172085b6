"""The four operators on a blank square of a nested list."""


def _jump(board, x, y, dx, dy):
    line = []
    i, j = x + dx, y + dy
    while 0 <= i < len(board) and 0 <= j < len(board[i]) and board[i][j] == board[x + dx][y + dy]:
        line.append([i, j])
        i, j = i + dx, j + dy
    if len(line) >= 2 and board[x + dx][y + dy] != "0":
        return line[-1]
    return None


def successors(board):
    pairs = []
    for x, row in enumerate(board):
        for y in (y for y, cell in enumerate(row) if cell == "0"):
            for direction, blank_goes in enumerate([(1, 0), (0, -1), (-1, 0), (0, 1)]):
                freed = _jump(board, x, y, *blank_goes)
                if freed:
                    new = [list(r) for r in board]
                    new[x][y] = board[freed[0]][freed[1]]
                    new[freed[0]][freed[1]] = "0"
                    pairs.append(([freed, direction], new))
    pairs.sort(key=lambda pair: pair[0])
    return pairs
