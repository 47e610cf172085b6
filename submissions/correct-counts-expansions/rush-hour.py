"""Correct. It counts the states that it expands, and tests a child as soon as it is made."""

from __future__ import annotations

from typing import Any


class Puzzle:
    """A state is a tuple with the cells of each vehicle."""

    def __init__(self, filename: str) -> None:
        with open(filename) as file:
            words = file.read().split()
        self.height, self.width = int(words[0]), int(words[1])
        cells: dict[str, list[tuple[int, int]]] = {"g": []}
        for index, word in enumerate(words[2:]):
            if word != "0":
                cells.setdefault(word, []).append(divmod(index, self.width))
        self.start = tuple(tuple(vehicle) for vehicle in cells.values())
        self.expanded = 0

    def is_goal(self, state: Any) -> bool:
        return bool(state[0][-1][1] == self.width - 1)

    def expand(self, state: Any) -> list[Any]:
        self.expanded += 1
        taken = {cell for vehicle in state for cell in vehicle}
        found = []
        for index, vehicle in enumerate(state):
            if vehicle[0][0] == vehicle[1][0]:
                options = [(1, 0, 1, 0, -1), (3, 0, -1, -1, 0)]
            else:
                options = [(2, 1, 0, 0, -1), (0, -1, 0, -1, 0)]
            for direction, down, right, back, front in options:
                moved = tuple((row + down, col + right) for row, col in vehicle)
                row, col = moved[front]
                if 0 <= row < self.height and 0 <= col < self.width and (row, col) not in taken:
                    child = (*state[:index], moved, *state[index + 1 :])
                    found.append(([list(vehicle[back]), direction], child))
        return sorted(found)


def breadth_first(puzzle: Puzzle) -> list[Any] | None:
    if puzzle.is_goal(puzzle.start):
        return []
    paths: dict[Any, list[Any]] = {puzzle.start: []}
    queue = [puzzle.start]
    while queue:
        state = queue.pop(0)
        for move, child in puzzle.expand(state):
            if child in paths:
                continue
            paths[child] = [*paths[state], move]
            if puzzle.is_goal(child):
                return paths[child]
            queue.append(child)
    return None


def depth_limited(puzzle: Puzzle, trail: list[Any], limit: int) -> list[Any] | None:
    if puzzle.is_goal(trail[-1]):
        return []
    if limit == 0:
        return None
    for move, child in puzzle.expand(trail[-1]):
        if child not in trail:
            moves = depth_limited(puzzle, [*trail, child], limit - 1)
            if moves is not None:
                return [move, *moves]
    return None


def RushHour(filein: str, which: str, maxLimit: int) -> tuple[list[Any] | None, int]:
    puzzle = Puzzle(filein)
    moves = None
    if which == "bfs":
        moves = breadth_first(puzzle)
    else:
        limit = 0
        while moves is None and limit <= maxLimit:
            moves = depth_limited(puzzle, [puzzle.start], limit)
            limit += 1
    return (None if moves is None else [*moves, ["exit"]]), puzzle.expanded
