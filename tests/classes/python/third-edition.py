"""The 3rd edition's two searches. It counts the nodes whose actions it asks for."""

from basics import at_goal, load_game
from operators import successors

stats = {"expanded": 0}


def breadth_first_search(board):
    if at_goal(board):
        return [["exit"]]
    frontier = [{"state": board, "path": []}]
    explored = []
    while frontier:
        node = frontier.pop(0)
        explored.append(node["state"])
        stats["expanded"] += 1
        for action, state in successors(node["state"]):
            child = {"state": state, "path": node["path"] + [action]}
            if state not in explored and all(state != n["state"] for n in frontier):
                if at_goal(state):
                    return child["path"] + [["exit"]]
                frontier.append(child)
    return "failure"


def recursive_dls(board, path, limit):
    if at_goal(board):
        return [*path, ["exit"]]
    if limit == 0:
        return "cutoff"
    stats["expanded"] += 1
    outcome = "failure"
    for action, state in successors(board):
        result = recursive_dls(state, [*path, action], limit - 1)
        if result == "cutoff":
            outcome = result
        elif result != "failure":
            return result
    return outcome


def RushHour(filein, which, maxLimit):
    game = load_game(filein)
    if which == "bfs":
        return breadth_first_search(game), stats["expanded"]
    result, depth = "cutoff", 0
    while result == "cutoff" and depth <= maxLimit:
        result = recursive_dls(game, [], depth)
        depth += 1
    return result, stats["expanded"]
