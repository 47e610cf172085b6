"""ids is a plain stack, and keeps the smallest depth of each state from round to round.

bfs is the 3rd edition's, and reports how many states it has reached.
"""

from traffic import Problem


def reach(game):
    paths = {game.initial: []}
    states = [game.initial]
    for state in states:
        for action in game.actions(state):
            if game.is_goal(states[-1]):
                return paths[states[-1]], len(paths)
            child = game.result(state, action)
            if child not in paths:
                paths[child] = [*paths[state], action]
                states.append(child)


def deepen(game, maxLimit):
    least, visits = {}, 0
    for limit in range(maxLimit + 1):
        stack = [([], game.initial)]
        while stack:
            path, state = stack.pop()
            if least.setdefault(state, len(path)) < len(path):
                continue
            visits += 1
            if game.is_goal(state):
                return path, visits
            if len(path) < limit:
                stack.extend(([*path, a], game.result(state, a)) for a in game.actions(state))


def RushHour(filein, which, maxLimit):
    path, nodes = reach(Problem(filein)) if which == "bfs" else deepen(Problem(filein), maxLimit)
    return [[list(cell), way] for cell, way in path] + [["exit"]], nodes
