"""A* that counts the vehicles in the way. Its moves are in no prescribed order."""

import heapq
import itertools

STEPS = {3: (0, -1), 2: (1, 0), 1: (0, 1), 0: (-1, 0)}


def children(lot):
    for name in sorted(set(lot.values())):
        cells = {cell for cell in lot if lot[cell] == name}
        for way, (down, across) in STEPS.items():
            moved = {(row + down, col + across) for row, col in cells}
            if len(moved - cells) == 1:
                ((row, col),), (freed,) = moved - cells, cells - moved
                if 0 <= row < 6 and 0 <= col < 6 and (row, col) not in lot:
                    rest = {cell: other for cell, other in lot.items() if cell != freed}
                    yield [list(freed), way], {**rest, (row, col): name}


def estimate(lot):
    nose = max(col for (_, col), name in lot.items() if name == "g")
    return sum(1 + ((2, col) in lot) for col in range(nose + 1, 6))


def Solve(filein, which, maxLimit):
    with open(filein) as file:
        words = file.read().split()[2:]
    start = {divmod(at, 6): name for at, name in enumerate(words) if name != "0"}
    ties, closed = itertools.count(), set()
    frontier = [(0, next(ties), start, [])]
    while frontier:
        _, _, lot, moves = heapq.heappop(frontier)
        if frozenset(lot.items()) in closed:
            continue
        closed.add(frozenset(lot.items()))
        checked = len(closed)
        if estimate(lot) == 0:
            return [*moves, ["exit"]], checked
        for move, child in children(lot):
            cost = len(moves) + 1 + estimate(child)
            heapq.heappush(frontier, (cost, next(ties), child, [*moves, move]))
    return None
