"""Deep copies, a list of visited boards, and an ids with no check for repeats."""

import copy

nodes = 0


class State:
    def __init__(self, board, path):
        self.board = board
        self.path = path


def load_game(filename):
    with open(filename) as f:
        lines = f.readlines()
    return [line.split() for line in lines[1:]]


def equal_games(a, b):
    for x in range(len(a)):
        for y in range(len(a[x])):
            if a[x][y] != b[x][y]:
                return False
    return True


def cells_of(board, name):
    cells = []
    for x in range(len(board)):
        for y in range(len(board[x])):
            if board[x][y] == name:
                cells.append([x, y])
    return cells


def try_move(state, x, y, direction):
    name = state.board[x][y]
    cells = cells_of(state.board, name)
    horizontal = cells[0][0] == cells[1][0]
    if direction == 0 and not horizontal and [x, y] == cells[-1]:
        target = [cells[0][0] - 1, y]
    elif direction == 1 and horizontal and [x, y] == cells[0]:
        target = [x, cells[-1][1] + 1]
    elif direction == 2 and not horizontal and [x, y] == cells[0]:
        target = [cells[-1][0] + 1, y]
    elif direction == 3 and horizontal and [x, y] == cells[-1]:
        target = [x, cells[0][1] - 1]
    else:
        return None
    if target not in cells_of(state.board, "0"):
        return None
    new = copy.deepcopy(state)
    new.board[x][y] = "0"
    new.board[target[0]][target[1]] = name
    new.path.append([[x, y], direction])
    return new


def expand(state):
    children = []
    for x in range(len(state.board)):
        for y in range(len(state.board[x])):
            if state.board[x][y] != "0":
                for direction in range(4):
                    child = try_move(state, x, y, direction)
                    if child is not None:
                        children.append(child)
    return children


def at_goal(state):
    global nodes
    nodes += 1
    return state.board[2][len(state.board[2]) - 1] == "g"


def bfs(start):
    queue = [start]
    visited = [copy.deepcopy(start.board)]
    while len(queue) != 0:
        state = queue.pop(0)
        if at_goal(state):
            return state
        for child in expand(state):
            repeated = False
            for board in visited:
                if equal_games(board, child.board):
                    repeated = True
            if not repeated:
                visited.append(copy.deepcopy(child.board))
                queue.append(child)
    return None


def dls(state, limit):
    if at_goal(state):
        return state
    if limit == 0:
        return None
    for child in expand(state):
        result = dls(child, limit - 1)
        if result is not None:
            return result
    return None


def RushHour(filein, which, maxLimit):
    start = State(load_game(filein), [])
    goal = None
    if which == "bfs":
        goal = bfs(start)
    elif which == "ids":
        for limit in range(maxLimit + 1):
            goal = dls(start, limit)
            if goal is not None:
                break
    if goal is None:
        return (None, nodes)
    goal.path.append(["exit"])
    return (goal.path, nodes)
