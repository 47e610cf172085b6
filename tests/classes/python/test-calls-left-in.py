"""Its counter is global, and its own tests run when it is loaded.

bfs does not count the start. ids begins at limit 1 and skips states on its path.
"""

from basics import at_goal, load_game
from operators import successors


def RushHour(filein, which, maxLimit):
    global explored
    explored = 0
    game = load_game(filein)
    path = by_levels(game) if which == "bfs" else deepening(game, maxLimit)
    return ([*path, ["exit"]], explored)


def by_levels(game):
    global explored
    if at_goal(game):
        return []
    level, seen = [(game, [])], {str(game)}
    while level:
        following = []
        for board, path in level:
            for move, new in successors(board):
                if str(new) in seen:
                    continue
                seen.add(str(new))
                explored += 1
                if at_goal(new):
                    return [*path, move]
                following.append((new, [*path, move]))
        level = following


def deepening(game, maxLimit):
    for limit in range(1, maxLimit + 1):
        found = dive([game], limit)
        if found is not None:
            return found[::-1]


def dive(boards, limit):
    global explored
    explored += 1
    if at_goal(boards[-1]):
        return []
    if len(boards) <= limit:
        for move, new in successors(boards[-1]):
            found = None if new in boards else dive([*boards, new], limit)
            if found is not None:
                return [*found, move]


print(RushHour("test1.text", "bfs", 10))
print(RushHour("test2.txt", "ids", 10))
print(RushHour("test3.text", "bfs", 10))
