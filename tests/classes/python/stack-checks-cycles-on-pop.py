"""One loop for both searches, with debug prints. It counts each node that leaves the frontier."""

import sys

from basics import at_goal, load_game, print_board
from operators import successors


def RushHour(filein, which, maxLimit):
    game = load_game(filein)
    popped = 0
    for limit in range(maxLimit + 1) if which == "ids" else [None]:
        print("limit", limit, file=sys.stderr)
        frontier, closed = [(game, [], [])], []
        while frontier:
            board, path, above = frontier.pop(-1 if which == "ids" else 0)
            popped += 1
            print("new state")
            print_board(board)
            if at_goal(board):
                print([[["exit"]], 0])
                return [*path, ["exit"]], popped
            if len(path) == limit or board in (above if which == "ids" else closed):
                continue
            if which == "bfs":
                closed.append(board)
            for move, child in sorted(successors(board), reverse=which == "ids"):
                frontier.append((child, [*path, move], [*above, board]))
    return None, popped
