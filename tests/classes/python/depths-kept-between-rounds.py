"""ids also skips a state that any round met at a smaller depth. bfs counts its closed set."""

from bits import done, nexts, read


class Deepening:
    def __init__(self):
        self.shallowest = {}
        self.checked = 0

    def run(self, start, maximum):
        for self.limit in range(maximum + 1):
            self.this_round = set()
            path = self.enter(start, [])
            if path:
                return path, self.checked
        return None, self.checked

    def enter(self, state, path):
        best = self.shallowest.get(state, len(path))
        if best < len(path) or (best == len(path) and state in self.this_round):
            return None
        self.shallowest[state] = len(path)
        self.this_round.add(state)
        self.checked += 1
        if done(state):
            return [*path, ["exit"]]
        if len(path) == self.limit:
            return None
        tries = (self.enter(child, [*path, move]) for move, child in nexts(state))
        return next((found for found in tries if found), None)


def RushHour(filein, which, maxLimit):
    if which == "ids":
        return Deepening().run(read(filein), maxLimit)
    closed, opened = set(), [(read(filein), [])]
    while opened:
        (state, path), *opened = opened
        if done(state):
            return [*path, ["exit"]], len(closed)
        if state not in closed:
            closed.add(state)
            opened += [(child, [*path, move]) for move, child in nexts(state)]
    return None, len(closed)
