"""ids remembers each state together with its depth. bfs counts a node once it is done with it."""

from traffic import Problem


def layers(puzzle, state):
    finished, trails = 0, {state: ()}
    while not puzzle.is_goal(state):
        for action in puzzle.actions(state):
            trails.setdefault(puzzle.result(state, action), (*trails[state], action))
        finished += 1
        state = list(trails)[finished]
    return trails[state], finished


def descend(puzzle, state, trail, limit, visited):
    visited.add((state, len(trail)))
    if puzzle.is_goal(state):
        return trail
    for action in puzzle.actions(state) if len(trail) < limit else []:
        child = puzzle.result(state, action)
        if (child, len(trail) + 1) not in visited:
            solved = descend(puzzle, child, (*trail, action), limit, visited)
            if solved is not None:
                return solved
    return None


def RushHour(filein, which, maxLimit):
    puzzle = Problem(filein)
    trail, nodes = layers(puzzle, puzzle.initial) if which == "bfs" else (None, 0)
    limits = iter(range(maxLimit))
    while trail is None:
        visited = set()
        trail = descend(puzzle, puzzle.initial, (), next(limits), visited)
        nodes += len(visited)
    return [*trail, ("exit",)], nodes
