"""The 4th edition's two searches, counting calls of EXPAND."""

from bits import done, nexts, read

calls = []


def expand(trail, moves):
    calls.append(1)
    return [([*trail, s], [*moves, m]) for m, s in nexts(trail[-1])]


def bfs(s):
    if done(s):
        return []
    fifo = [([s], [])]
    reached = {s}
    for node in fifo:
        for trail, moves in expand(*node):
            if done(trail[-1]):
                return moves
            if trail[-1] not in reached:
                reached.add(trail[-1])
                fifo.append((trail, moves))


def ids(s, most):
    for limit in range(most):
        lifo = [([s], [])]
        while lifo:
            trail, moves = lifo.pop()
            if done(trail[-1]):
                return moves
            if len(moves) <= limit and trail.count(trail[-1]) == 1:
                lifo += expand(trail, moves)


def RushHour(filein, which, maxLimit):
    moves = bfs(read(filein)) if which == "bfs" else ids(read(filein), maxLimit)
    return [[*moves, ["exit"]], len(calls)]
