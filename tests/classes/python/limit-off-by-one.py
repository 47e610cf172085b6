"""ids looks at its limit before the goal, so its first round does nothing.

bfs tests each child as it is made, and reports the size of its set of states.
"""

import operators


def tupled(board):
    return tuple(map(tuple, board))


class Search:
    calls = 0

    def ids(self, board, maxLimit):
        limit, path = 0, None
        while path is None and limit < maxLimit:
            path = self.dfs(board, limit, set())
            limit += 1
        return path, self.calls

    def dfs(self, board, depth, branch):
        self.calls += 1
        if depth <= 0:
            return None
        if "g" in board[2][5:]:
            return [["exit"]]
        branch.add(tupled(board))
        for move, after in operators.successors(board):
            if tupled(after) not in branch and (tail := self.dfs(after, depth - 1, branch)):
                return [move, *tail]
        branch.discard(tupled(board))
        return None

    def bfs(self, board, _maxLimit):
        if "g" in board[2][5:]:
            return [["exit"]], 1
        reached, entries = {tupled(board)}, [[board]]
        for current, *moves in entries:
            for move, after in operators.successors(current):
                if "g" in after[2][5:]:
                    return [*moves, move, ["exit"]], len(reached)
                if tupled(after) not in reached:
                    reached.add(tupled(after))
                    entries.append([after, *moves, move])


def RushHour(filein, which, maxLimit):
    with open(filein) as f:
        board = [line.split() for line in f.read().splitlines()[1:]]
    return {"bfs": Search().bfs, "ids": Search().ids}[which](board, maxLimit)
