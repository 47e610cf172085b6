"""bfs reports the size of its table of parents. ids skips only the state it has just left."""

import queue

import bits


def breadth(start):
    came_from = {start: None}
    todo = queue.Queue()
    todo.put(start)
    while not todo.empty():
        state = todo.get()
        if bits.done(state):
            path = [["exit"]]
            while came_from[state]:
                move, state = came_from[state]
                path.insert(0, move)
            return path, len(came_from)
        for move, child in bits.nexts(state):
            if child not in came_from:
                came_from[child] = (move, state)
                todo.put(child)
    return [], len(came_from)


def deepen(state, previous, left, path):
    deepen.calls += 1
    if bits.done(state):
        return True
    if left:
        for move, child in bits.nexts(state):
            if child == previous:
                continue
            path.append(move)
            if deepen(child, state, left - 1, path):
                return True
            path.pop()
    return False


def RushHour(filein, which, maxLimit):
    start = bits.read(filein)
    if which.lower() == "bfs":
        return breadth(start)
    deepen.calls, path = 0, []
    if any(deepen(start, None, limit, path) for limit in range(maxLimit + 1)):
        path.append(["exit"])
    return path, deepen.calls
