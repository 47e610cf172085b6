"""The 4th edition's two searches, so ids is on a stack. It counts calls of the goal test."""

from collections import deque
from dataclasses import dataclass
from typing import Optional

import traffic


@dataclass
class Node:
    state: tuple
    parent: Optional["Node"] = None
    action: tuple = ()

    def ancestors(self):
        return [self.parent, *self.parent.ancestors()] if self.parent else []


class Solver:
    def __init__(self, problem):
        self.problem = problem
        self.count = 0

    def is_goal(self, node):
        self.count += 1
        return self.problem.is_goal(node.state)

    def expand(self, node):
        for action in self.problem.actions(node.state):
            yield Node(self.problem.result(node.state, action), node, action)

    def bfs(self, _limit):
        node = Node(self.problem.initial)
        if self.is_goal(node):
            return node
        frontier, reached = deque([node]), {node.state}
        while frontier:
            for child in self.expand(frontier.popleft()):
                if self.is_goal(child):
                    return child
                if child.state not in reached:
                    reached.add(child.state)
                    frontier.append(child)
        return None

    def depth_limited_search(self, limit):
        frontier = [Node(self.problem.initial)]
        result = None
        while frontier:
            node = frontier.pop()
            if self.is_goal(node):
                return node
            above = node.ancestors()
            if len(above) > limit:
                result = "cutoff"
            elif all(node.state != other.state for other in above):
                frontier.extend(self.expand(node))
        return result

    def ids(self, limit):
        results = (self.depth_limited_search(depth) for depth in range(limit))
        return next((result for result in results if result != "cutoff"), None)


def RushHour(filein, which, maxLimit=50):
    solver = Solver(traffic.Problem(filein))
    goal = getattr(solver, which)(maxLimit)
    if goal is None:
        return None, solver.count
    line = [goal, *goal.ancestors()][-2::-1]
    return [node.action for node in line] + [["exit"]], solver.count
