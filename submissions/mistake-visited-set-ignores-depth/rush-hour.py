"""One mistake: ids skips a state that it has visited, even when it is now fewer steps away."""

from __future__ import annotations

from collections import deque
from typing import Any


def slides(state: tuple[str, ...]) -> Any:
    """The 36 cells are one tuple, so a step along a row is 1 and a step along a column is 6."""
    for cell, name in enumerate(state):
        if name == "0":
            continue
        first = state.index(name)
        gap = 1 if state[first + 1] == name else 6
        last = first + gap * (state.count(name) - 1)
        if cell == first:
            target, direction = last + gap, 1 if gap == 1 else 2
        elif cell == last:
            target, direction = first - gap, 3 if gap == 1 else 0
        else:
            continue
        on_board = target // 6 == cell // 6 if gap == 1 else 0 <= target < 36
        if on_board and state[target] == "0":
            after = list(state)
            after[cell], after[target] = "0", name
            yield [[cell // 6, cell % 6], direction], tuple(after)


def breadth_first(start: tuple[str, ...], tested: list[Any]) -> Any:
    waiting: Any = deque([(start, [])])
    visited = {start}
    while waiting:
        state, moves = waiting.popleft()
        tested.append(state)
        if state[17] == "g":
            return [*moves, ["exit"]]
        fresh = [(after, [*moves, move]) for move, after in slides(state) if after not in visited]
        visited.update(after for after, _ in fresh)
        waiting.extend(fresh)
    return None


def limited(state: tuple[str, ...], limit: int, visited: set[Any], tested: list[Any]) -> Any:
    visited.add(state)
    tested.append(state)
    if state[17] == "g":
        return [["exit"]]
    if limit > 0:
        for move, after in slides(state):
            if after not in visited and (rest := limited(after, limit - 1, visited, tested)):
                return [move, *rest]
    return None


def RushHour(filein: str, which: str, maxLimit: int) -> tuple[Any, int]:
    with open(filein) as file:
        start = tuple(file.read().split()[2:])
    tested: list[Any] = []
    if which == "bfs":
        return breadth_first(start, tested), len(tested)
    for limit in range(maxLimit + 1):
        if path := limited(start, limit, set(), tested):
            return path, len(tested)
    return None, len(tested)
