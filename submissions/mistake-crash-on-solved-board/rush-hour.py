"""One mistake: it takes the last move of the path, and a board that starts solved has none."""

from __future__ import annotations

from typing import Any

nodes = 0


def legal_moves(game: list[list[str]]) -> list[Any]:
    moves: list[Any] = []
    for r in range(6):
        for c in range(6):
            car = game[r][c]
            n = 3 if car.startswith("t") else 2
            if car == "0":
                continue
            if r >= n and game[r - n + 1][c] == car and game[r - n][c] == "0":
                moves.append(([[r, c], 0], r - n, c))
            if c + n < 6 and game[r][c + n - 1] == car and game[r][c + n] == "0":
                moves.append(([[r, c], 1], r, c + n))
            if r + n < 6 and game[r + n - 1][c] == car and game[r + n][c] == "0":
                moves.append(([[r, c], 2], r + n, c))
            if c >= n and game[r][c - n + 1] == car and game[r][c - n] == "0":
                moves.append(([[r, c], 3], r, c - n))
    return moves


def expand(game: list[list[str]], path: list[Any]) -> Any:
    for move, to_row, to_col in legal_moves(game):
        r, c = move[0]
        new = [row[:] for row in game]
        new[to_row][to_col], new[r][c] = new[r][c], "0"
        yield new, [*path, move]


def at_exit(game: list[list[str]]) -> bool:
    global nodes
    nodes += 1
    return game[2][5] == "g"


def bfs(game: list[list[str]]) -> Any:
    fringe: list[Any] = [(game, [])]
    boards = [game]
    while len(fringe) > 0:
        game, path = fringe.pop(0)
        if at_exit(game):
            return path
        for state in expand(game, path):
            if state[0] not in boards:
                boards.append(state[0])
                fringe.append(state)


def dls(game: list[list[str]], path: list[Any], limit: int, depths: dict[str, int]) -> Any:
    depths[str(game)] = len(path)
    if at_exit(game):
        return path
    if len(path) < limit:
        for new, longer in expand(game, path):
            if len(longer) < depths.get(str(new), limit + 1):
                answer = dls(new, longer, limit, depths)
                if answer is not None:
                    return answer


def RushHour(filein: str, which: str, maxLimit: int) -> tuple[Any, int]:
    with open(filein) as file:
        game = [line.split() for line in file.readlines()[1:7]]
    path: Any = bfs(game) if which == "bfs" else None
    for limit in range(maxLimit + 1):
        if which == "ids" and path is None:
            path = dls(game, [], limit, {})
    print("the last move is", path[-1])
    return [*path, ["exit"]], nodes
