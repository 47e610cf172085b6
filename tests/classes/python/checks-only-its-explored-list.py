"""bfs looks for a child among the explored states but not in the queue.

ids keeps a stack, and pushes in reverse so that the first move comes off first.
"""

import basics
import operators


def bfs(game):
    queue, explored, count = [[game, []]], [], 0
    while queue != []:
        current = queue.pop(0)
        count = count + 1
        if basics.at_goal(current[0]):
            return (current[1] + [["exit"]], count)
        explored.append(current[0])
        for move, board in operators.successors(current[0]):
            if board not in explored:
                queue.append([board, current[1] + [move]])


def ids(game, maxLimit):
    count = 0
    for limit in range(maxLimit):
        stack, depths = [[game, []]], {}
        while stack != []:
            current = stack.pop()
            key = str(current[0])
            if key in depths and depths[key] <= len(current[1]):
                continue
            depths[key] = len(current[1])
            count = count + 1
            if basics.at_goal(current[0]):
                return (current[1] + [["exit"]], count)
            if len(current[1]) < limit:
                for move, board in operators.successors(current[0])[::-1]:
                    stack.append([board, current[1] + [move]])


def RushHour(filein, which, maxLimit):
    if which == "bfs":
        return bfs(basics.load_game(filein))
    return ids(basics.load_game(filein), maxLimit)
