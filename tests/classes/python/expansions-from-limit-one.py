"""Both count expansions. bfs has a closed list, and ids a table of depths for each round."""

from traffic import Problem


def RushHour(filein, which, maxLimit):
    game = Problem(filein)
    log = []

    def expand(state):
        log.append(state)
        return [(move, game.result(state, move)) for move in game.actions(state)]

    def wide():
        fringe = [((), game.initial)]
        for moves, state in fringe:
            if game.is_goal(state):
                yield moves
            if state not in log:
                fringe.extend(((*moves, move), child) for move, child in expand(state))

    def deep(moves, state, limit, table):
        table[state] = len(moves)
        if game.is_goal(state):
            yield moves
        elif len(moves) < limit:
            for move, child in expand(state):
                if child not in table or len(moves) + 1 < table[child]:
                    yield from deep((*moves, move), child, limit, table)

    rounds = (found for n in range(1, maxLimit) for found in deep((), game.initial, n, {}))
    return (*next(wide() if which == "bfs" else rounds), ("exit",)), len(log)
