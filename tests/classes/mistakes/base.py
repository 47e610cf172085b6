"""A correct program. Each entry of mistakes.toml changes a few of its lines."""

from collections import deque

WAYS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
count = 0


def steps(grid):
    found = []
    for (r, c), name in grid.items():
        length = list(grid.values()).count(name)
        for way, (dr, dc) in enumerate(WAYS):
            nose = (r + dr * (length - 1), c + dc * (length - 1))
            blank = (nose[0] + dr, nose[1] + dc)
            if name != "0" and grid.get(nose) == name and grid.get(blank) == "0":
                move = [[r, c], way]
                order = (r, c)
                found.append((order, move, {**grid, (r, c): "0", blank: name}))
    return [(move, child) for _, move, child in sorted(found, key=lambda step: step[0])]


def key(grid):
    return " ".join(grid.values())


def goal(grid):
    global count
    count += 1
    return grid[2, 5] == "g"


def bfs(start):
    queue = deque([(start, [])])
    seen = {key(start)}
    while queue:
        grid, moves = queue.popleft()
        if goal(grid):
            return moves
        for move, child in steps(grid):
            if key(child) not in seen:
                seen.add(key(child))
                queue.append((child, [*moves, move]))


def dls(grid, moves, limit, depths):
    depths[key(grid)] = len(moves)
    if goal(grid):
        return moves
    if len(moves) < limit:
        for move, child in steps(grid):
            if key(child) not in depths or depths[key(child)] > len(moves) + 1:
                result = dls(child, [*moves, move], limit, depths)
                if result is not None:
                    return result


def ids(start, most):
    for limit in range(most + 1):
        result = dls(start, [], limit, {})
        if result is not None:
            return result


def RushHour(filein, which, maxLimit):
    with open(filein) as file:
        start = {divmod(i, 6): name for i, name in enumerate(file.read().split()[2:])}
    moves = bfs(start) if which == "bfs" else ids(start, maxLimit)
    if moves is None:
        return None, count
    path = [*moves, ["exit"]]
    return path, count
