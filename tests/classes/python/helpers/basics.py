"""Loading and printing in the manner of a course's starter. It loads a board when imported."""


def load_game(filename):
    with open(filename) as source:
        height, _width = map(int, source.readline().split())
        return [source.readline().split() for _ in range(height)]


def print_board(board):
    print("\n".join("\t".join(row) for row in board))


def empty(board, x, y):
    return x in range(len(board)) and y in range(len(board[x])) and board[x][y] == "0"


def at_goal(board):
    return board[2][-1] == "g"


print_board(load_game("test2.txt"))
