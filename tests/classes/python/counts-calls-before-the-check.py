"""ids counts a call even if it then finds a repeat. bfs is a heap by depth and age."""

import heapq
import itertools

import bits


def uniform(start):
    age = itertools.count()
    heap = [(0, next(age), start, [])]
    settled = set()
    while heap:
        cost, _, state, path = heapq.heappop(heap)
        if state in settled:
            continue
        settled.add(state)
        if bits.done(state):
            return [*path, ["exit"]], len(settled)
        for move, child in bits.nexts(state):
            heapq.heappush(heap, (cost + 1, next(age), child, [*path, move]))
    return None, len(settled)


class Found(Exception):
    pass


def RushHour(filein, which, maxLimit):
    start = bits.read(filein)
    if which == "bfs":
        return uniform(start)
    calls = itertools.count()

    def go(state, path, budget, spent):
        next(calls)
        if bits.done(state):
            raise Found([*path, ["exit"]])
        if budget > spent.get(state, 0):
            spent[state] = budget
            for move, child in bits.nexts(state):
                go(child, [*path, move], budget - 1, spent)

    try:
        for budget in range(maxLimit):
            go(start, [], budget, {})
    except Found as found:
        return found.args[0], next(calls)
    return None, next(calls)
