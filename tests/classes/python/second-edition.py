"""GRAPH-SEARCH and RECURSIVE-DLS of the 2nd edition. It counts calls of the goal test."""

import itertools

from traffic import Problem

CUTOFF, FAILURE = "cutoff", "failure"


class Counted(Problem):
    tests = 0

    def is_goal(self, state):
        self.tests += 1
        return super().is_goal(state)


def expand(node, problem):
    state, actions = node
    return [(problem.result(state, a), (*actions, a)) for a in problem.actions(state)]


def graph_search(problem, fringe):
    closed = set()
    fringe.append((problem.initial, ()))
    while fringe:
        node = fringe.pop(0)
        if problem.is_goal(node[0]):
            return node[1]
        if node[0] not in closed:
            closed.add(node[0])
            fringe.extend(expand(node, problem))
    return FAILURE


def recursive_dls(node, problem, limit):
    cutoff_occurred = False
    if problem.is_goal(node[0]):
        return node[1]
    if len(node[1]) == limit:
        return CUTOFF
    for successor in expand(node, problem):
        result = recursive_dls(successor, problem, limit)
        if result == CUTOFF:
            cutoff_occurred = True
        elif result != FAILURE:
            return result
    return CUTOFF if cutoff_occurred else FAILURE


def iterative_deepening_search(problem):
    for depth in itertools.count():
        result = recursive_dls((problem.initial, ()), problem, depth)
        if result != CUTOFF:
            return result


def RushHour(filein, which):
    problem = Counted(filein)
    result = graph_search(problem, []) if which == "bfs" else iterative_deepening_search(problem)
    return (None if result == FAILURE else (*result, ("exit",))), problem.tests
