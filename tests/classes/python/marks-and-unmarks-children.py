"""ids marks a child before it goes in and unmarks it after, so the start is never marked.

bfs keeps whole paths of states in its queue, and counts the successors of each one it expands.
"""

from bits import done, nexts, read


def RushHour(filein, which, maxLimit):
    start = read(filein)
    marked, path, nodes = set(), [], 0

    def backtrack(state, left):
        nonlocal nodes
        nodes += 1
        if done(state):
            return True
        for move, child in nexts(state):
            if left > 0 and child not in marked:
                marked.add(child)
                path.append(move)
                if backtrack(child, left - 1):
                    return True
                marked.remove(child)
                del path[-1]
        return False

    if which == "ids":
        next(limit for limit in range(maxLimit) if backtrack(start, limit))
        return [*path, ["exit"]], nodes

    queue = [[(None, start)]]
    while not done(queue[0][-1][1]):
        route = queue.pop(0)
        if route[-1][1] not in marked:
            marked.add(route[-1][1])
            successors = nexts(route[-1][1])
            nodes += len(successors)
            queue += [[*route, step] for step in successors]
    return [move for move, _ in queue[0][1:]] + [["exit"]], nodes
