"""A mistake: there is no iterative deepening in it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

Board = tuple[tuple[str, ...], ...]
Path = list[list[object]]
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def solved(board: Board) -> bool:
    return any(row[-1] == "g" for row in board)


def children(board: Board) -> Iterator[tuple[list[object], Board]]:
    def at(r: int, c: int) -> str:
        return board[r][c] if 0 <= r < len(board) and 0 <= c < len(board[0]) else "#"

    for r, row in enumerate(board):
        for c, name in enumerate(row):
            for direction, (dr, dc) in enumerate(STEPS):
                if name == "0" or at(r - dr, c - dc) == name:
                    continue
                n = 1
                while at(r + n * dr, c + n * dc) == name:
                    n += 1
                if n > 1 and at(r + n * dr, c + n * dc) == "0":
                    cells = [list(line) for line in board]
                    cells[r][c], cells[r + n * dr][c + n * dc] = "0", name
                    yield [[r, c], direction], tuple(map(tuple, cells))


def bfs(start: Board) -> tuple[Path | None, int]:
    frontier: deque[tuple[Board, Path]] = deque([(start, [])])
    seen = {start}
    checked = 0
    while frontier:
        board, path = frontier.popleft()
        checked += 1
        if solved(board):
            return [*path, ["exit"]], checked
        for move, child in children(board):
            if child not in seen:
                seen.add(child)
                frontier.append((child, [*path, move]))
    return None, checked


def ids(start: Board, max_limit: int) -> tuple[Path | None, int]:
    return bfs(start)


def RushHour(filein: str, which: str, maxLimit: int) -> tuple[Path | None, int]:
    with open(filein) as file:
        start = tuple(tuple(line.split()) for line in file.readlines()[1:] if line.strip())
    return bfs(start) if which == "bfs" else ids(start, maxLimit)
