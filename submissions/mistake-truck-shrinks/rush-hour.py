"""A mistake: a move takes every vehicle to be two cells long."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

Board = tuple[tuple[str, ...], ...]
Path = list[list[object]]
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def solved(board: Board) -> bool:
    return any(row[-1] == "g" for row in board)


def moved(board: Board, r: int, c: int, direction: int) -> Board:
    dr, dc = STEPS[direction]
    cells = [list(line) for line in board]
    cells[r][c], cells[r + 2 * dr][c + 2 * dc] = "0", board[r][c]
    return tuple(map(tuple, cells))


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
                    yield [[r, c], direction], moved(board, r, c, direction)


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
    checked = 0

    def visit(board: Board, depth: int, limit: int, met: dict[Board, int]) -> Path | None:
        nonlocal checked
        checked += 1
        met[board] = depth
        if solved(board):
            return [["exit"]]
        if depth < limit:
            for move, child in children(board):
                if child not in met or met[child] > depth + 1:
                    rest = visit(child, depth + 1, limit, met)
                    if rest:
                        return [move, *rest]
        return None

    for limit in range(max_limit + 1):
        path = visit(start, 0, limit, {})
        if path:
            return path, checked
    return None, checked


def RushHour(filein: str, which: str, maxLimit: int) -> tuple[Path | None, int]:
    with open(filein) as file:
        start = tuple(tuple(line.split()) for line in file.readlines()[1:] if line.strip())
    return bfs(start) if which == "bfs" else ids(start, maxLimit)
