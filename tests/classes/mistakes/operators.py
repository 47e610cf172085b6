"""A correct program in the assignment's design, for Python 2 and 3. findings.toml changes it."""

WAYS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def read(filein):
    with open(filein) as file:
        return [line.split() for line in file.readlines()[1:]]


def duplicate(board):
    return [row[:] for row in board]


def fits(board, r, c, way):
    name, (dr, dc) = board[r][c], WAYS[way]
    size = 3 if name[0] == "t" else 2
    x, y = r + size * dr, c + size * dc
    if not (0 <= x < len(board) and 0 <= y < len(board[0])):
        return False
    return board[x - dr][y - dc] == name and board[x][y] == "0"


def offers(board):
    cells = [(r, c) for r in range(len(board)) for c in range(len(board[0])) if board[r][c] != "0"]
    found = []
    for r, c in cells:
        for way in range(4):
            if fits(board, r, c, way):
                found.append([[r, c], way])
    return found


def play(board, move):
    (r, c), way = move
    length = 3 if board[r][c][0] == "t" else 2
    after = duplicate(board)
    after[r + length * WAYS[way][0]][c + length * WAYS[way][1]] = board[r][c]
    after[r][c] = "0"
    return after


def is_out(board):
    return board[2][5] == "g"


def stamp(board):
    return tuple(tuple(row) for row in board)


def wide(start):
    frontier, seen, nodes = [(start, [])], {stamp(start)}, 0
    while frontier:
        board, path = frontier.pop(0)
        nodes += 1
        if is_out(board):
            return path + [["exit"]], nodes
        for move in offers(board):
            child = play(board, move)
            if stamp(child) not in seen:
                seen.add(stamp(child))
                frontier.append((child, path + [move]))
    return None, nodes


def dive(board, path, limit, depths, tally):
    tally[0] += 1
    if is_out(board):
        return path + [["exit"]]
    for step in offers(board) if len(path) < limit else []:
        below = play(board, step)
        if depths.get(stamp(below), 999) > len(path) + 1:
            depths[stamp(below)] = len(path) + 1
            answer = dive(below, path + [step], limit, depths, tally)
            if answer:
                return answer
    return None


def deep(start, most):
    tally, limit = [0], 1
    while limit <= most:
        result = dive(start, [], limit, {stamp(start): 0}, tally)
        if result:
            return result, tally[0]
        limit += 1
    return None, tally[0]


def RushHour(filein, which, maxLimit):
    start = read(filein)
    return wide(start) if which == "bfs" else deep(start, maxLimit)
