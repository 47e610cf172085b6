"""The 3rd edition's bfs and a recursive ids. Each counts the child nodes that it makes."""

from traffic import Problem


class Node:
    made = 0

    def __init__(self, state, solution):
        self.state, self.solution = state, solution

    def child(self, problem, action):
        Node.made += 1
        return Node(problem.result(self.state, action), [*self.solution, action])


def bfs(problem, root):
    if problem.is_goal(root.state):
        return root
    frontier, explored = {root.state: root}, set()
    while frontier:
        node = frontier.pop(next(iter(frontier)))
        explored.add(node.state)
        for action in problem.actions(node.state):
            child = node.child(problem, action)
            if child.state not in explored and child.state not in frontier:
                if problem.is_goal(child.state):
                    return child
                frontier[child.state] = child


def dls(problem, node, limit):
    if problem.is_goal(node.state):
        return node
    for action in problem.actions(node.state) if limit > 0 else ():
        goal = dls(problem, node.child(problem, action), limit - 1)
        if goal:
            return goal


def RushHour(filein, which, maxLimit):
    problem = Problem(filein)
    root = Node(problem.initial, [])
    goal = bfs(problem, root) if which == "bfs" else None
    limit = 0
    while not goal and limit < maxLimit:
        goal = dls(problem, root, limit)
        limit += 1
    return [*goal.solution, ["exit"]], Node.made
