"""One mistake: it prints its answer and returns nothing."""

from __future__ import annotations

from collections import deque
from itertools import product
from typing import Any


def neighbours(rows: Any) -> Any:
    """Looks along the row and the column of each cell for a vehicle with a gap ahead of it."""
    for i, j in product(range(len(rows)), range(len(rows[0]))):
        up = [(k, j) for k in range(i, -1, -1)]
        right = [(i, k) for k in range(j, len(rows[0]))]
        down = [(k, j) for k in range(i, len(rows))]
        left = [(i, k) for k in range(j, -1, -1)]
        name = rows[i][j]
        size = sum(row.count(name) for row in rows)
        for direction, ray in enumerate([up, right, down, left]):
            if name != "0" and [rows[a][b] for a, b in ray[: size + 1]] == [name] * size + ["0"]:
                changed = [list(row) for row in rows]
                changed[i][j] = "0"
                changed[ray[size][0]][ray[size][1]] = name
                yield [[i, j], direction], changed


def search(start: Any, limit: int | None) -> tuple[Any, int]:
    """Breadth-first without a limit, depth-first with one."""
    frontier: Any = deque([(start, [])])
    depth_of: dict[str, int] = {}
    tests = 0
    while frontier:
        rows, path = frontier.popleft()
        if depth_of.get(repr(rows), len(path) + 1) <= len(path):
            continue
        depth_of[repr(rows)] = len(path)
        tests += 1
        if rows[2][-1] == "g":
            return [*path, ["exit"]], tests
        children = [(changed, [*path, move]) for move, changed in neighbours(rows)]
        if limit is None:
            frontier.extend(children)
        elif len(path) < limit:
            frontier.extendleft(reversed(children))
    return None, tests


def RushHour(filein: str, which: str, maxLimit: int) -> None:
    with open(filein) as file:
        _, *start = (line.split() for line in file)
    total = 0
    limits: Any = [None] if which == "bfs" else range(maxLimit + 1)
    for limit in limits:
        path, tests = search(start, limit)
        total += tests
        if path:
            print((path, total))
            break
