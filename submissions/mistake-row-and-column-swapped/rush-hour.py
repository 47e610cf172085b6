"""One mistake: each move names its cell as [column, row]."""

from __future__ import annotations

from typing import Any

Grid = dict[tuple[int, int], str]
ARROWS = {0: (0, -1), 1: (1, 0), 2: (0, 1), 3: (-1, 0)}


def successors(grid: Grid) -> list[tuple[Any, Grid]]:
    result = []
    for (x, y), car in grid.items():
        for direction, (dx, dy) in ARROWS.items():
            if car != "0" and grid.get((x + dx, y + dy)) == car != grid.get((x - dx, y - dy)):
                size = 3 if grid.get((x + 2 * dx, y + 2 * dy)) == car else 2
                ahead = (x + size * dx, y + size * dy)
                if grid.get(ahead) == "0":
                    result.append(([[x, y], direction], {**grid, (x, y): "0", ahead: car}))
    return result


class Search:
    def __init__(self, start: Grid) -> None:
        self.start = start
        self.nodes = 0

    def won(self, grid: Grid) -> bool:
        self.nodes += 1
        return grid[5, 2] == "g"

    def bfs(self) -> Any:
        queue: list[tuple[Grid, Any]] = [(self.start, [])]
        known = {tuple(self.start.values())}
        for grid, moves in queue:
            if self.won(grid):
                return [*moves, ["exit"]]
            for move, after in successors(grid):
                if tuple(after.values()) not in known:
                    known.add(tuple(after.values()))
                    queue.append((after, [*moves, move]))
        return None

    def dls(self, grid: Grid, left: int, best: dict[Any, int]) -> Any:
        if best.get(tuple(grid.values()), -1) >= left:
            return None
        best[tuple(grid.values())] = left
        if self.won(grid):
            return [["exit"]]
        for move, after in successors(grid) if left else []:
            if moves := self.dls(after, left - 1, best):
                return [move, *moves]
        return None

    def ids(self, most: int) -> Any:
        return next(filter(None, (self.dls(self.start, n, {}) for n in range(most + 1))), None)


def RushHour(filein: str, which: str, maxLimit: int) -> tuple[Any, int]:
    with open(filein) as lines:
        next(lines)
        grid = {(x, y): car for y, line in enumerate(lines) for x, car in enumerate(line.split())}
    search = Search(grid)
    path = search.bfs() if which == "bfs" else search.ids(maxLimit)
    return path, search.nodes
