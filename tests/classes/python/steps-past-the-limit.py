"""ids turns back once it is past the limit, and skips only a state seen at a smaller depth.

bfs looks in its closed set both before it queues a state and after it takes one out.
"""

from collections import Counter, deque

import bits


def dfs(state, path, limit, seen, stats):
    stats["nodes"] += 1
    if len(path) > limit:
        return None
    if bits.done(state):
        return path
    seen[state] = len(path)
    for move, child in bits.nexts(state):
        if child in seen and seen[child] < len(path) + 1:
            continue
        solution = dfs(child, [*path, move], limit, seen, stats)
        if solution is not None:
            return solution
    return None


def bfs(start, stats):
    q, closed = deque([(start, [])]), set()
    while q:
        state, path = q.popleft()
        stats["nodes"] += 1
        if state in closed:
            continue
        if bits.done(state):
            return path
        closed.add(state)
        q.extend((s, [*path, m]) for m, s in bits.nexts(state) if s not in closed)
    return None


def RushHour(filein, which, maxLimit):
    stats = Counter()
    start = bits.read(filein)
    solution = bfs(start, stats) if which == "bfs" else None
    for limit in range(maxLimit):
        if solution is not None:
            break
        solution = dfs(start, [], limit, {}, stats)
    return [*solution, ["exit"]], stats["nodes"]
