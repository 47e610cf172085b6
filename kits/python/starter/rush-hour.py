"""Rush Hour by breadth-first search and iterative deepening.

Usage: python3 rush-hour.py PUZZLE moves|bfs|ids
"""

from __future__ import annotations

import sys

# A board is a tuple of rows, not a list: it cannot change, so a set can hold it.
Board = tuple[tuple[str, ...], ...]
Cell = tuple[int, int]  # row and column, from zero
Move = tuple[Cell, int]  # the cell that the move frees, and the vehicle's direction
Answer = tuple["list[Move] | None", int]  # the moves, or None, and the states checked

BLANK = "0"
GOAL_CAR = "g"
UP, RIGHT, DOWN, LEFT = DIRECTIONS = range(4)
OFFSETS = {UP: (-1, 0), RIGHT: (0, 1), DOWN: (1, 0), LEFT: (0, -1)}
OPPOSITE = {UP: DOWN, RIGHT: LEFT, DOWN: UP, LEFT: RIGHT}


def load_game(filename: str) -> Board:
    """Reads a size line and then one line for each row."""
    with open(filename, encoding="utf-8-sig") as file:
        _size, *rows = (tuple(line.split()) for line in file if line.strip())
    return tuple(rows)


def print_board(board: Board) -> None:
    """Prints the board with a dot for each blank."""
    for row in board:
        print("".join(("." if name == BLANK else name).rjust(4) for name in row))


# ANCHOR: helpers
def at(board: Board, cell: Cell) -> str | None:
    """What is in a cell, or None if the cell is off the board."""
    row, col = cell
    return board[row][col] if 0 <= row < len(board) and 0 <= col < len(board[0]) else None


def beside(cell: Cell, direction: int) -> Cell:
    """The next cell in a direction."""
    down, right = OFFSETS[direction]
    return cell[0] + down, cell[1] + right
# ANCHOR_END: helpers


# ANCHOR: move_blank
def move_blank(board: Board, blank: Cell, way: int) -> Cell | None:
    """One of the four operators: the cell where a blank ends up if it goes this way.

    The blank jumps over a vehicle that lies along its way. If there is none, this is None.
    On test2, move_blank(board, (2, 2), RIGHT) is (2, 4).
    """
    raise NotImplementedError("move_blank is yours to write")
# ANCHOR_END: move_blank


# ANCHOR: legal_moves
def legal_moves(board: Board) -> list[Move]:
    """Every legal move, in the reading order of the freed cells.

    On test2: [((2, 4), LEFT), ((2, 5), DOWN), ((4, 5), UP)].
    """
    raise NotImplementedError("legal_moves is yours to write")
# ANCHOR_END: legal_moves


# ANCHOR: apply_move
def apply_move(board: Board, move: Move) -> Board:
    """The board after a legal move."""
    raise NotImplementedError("apply_move is yours to write")
# ANCHOR_END: apply_move


# ANCHOR: is_solved
def is_solved(board: Board) -> bool:
    """Whether the goal car touches the right edge."""
    raise NotImplementedError("is_solved is yours to write")
# ANCHOR_END: is_solved


# ANCHOR: bfs
def bfs(start: Board) -> Answer:
    """The first shortest solution in move order, and the number of goal tests."""
    raise NotImplementedError("bfs is yours to write")
# ANCHOR_END: bfs


# ANCHOR: depth_limited
def depth_limited(board: Board, limit: int, met: dict[Board, int]) -> Answer:
    """The first solution of at most `limit` steps, and the number of goal tests.

    `met` has each board that this round has entered, with the steps that were left then.
    """
    raise NotImplementedError("depth_limited is yours to write")
# ANCHOR_END: depth_limited


# ANCHOR: ids
def ids(start: Board, max_limit: int) -> Answer:
    """Tries the limits 0 to `max_limit`. The goal tests of all the rounds add up."""
    raise NotImplementedError("ids is yours to write")
# ANCHOR_END: ids


def written(moves: list[Move]) -> list[list[object]]:
    """Moves in the assignment's notation, [[row, col], direction]."""
    return [[list(cell), direction] for cell, direction in moves]


def RushHour(filein: str, which: str, maxLimit: int) -> object:
    """What the grader calls: (path, nodes) for 'bfs' or 'ids', and a list for 'moves'."""
    board = load_game(filein)
    if which == "moves":
        return written(legal_moves(board))
    moves, checked = bfs(board) if which == "bfs" else ids(board, maxLimit)
    path = None if moves is None else [*written(moves), ["exit"]]
    return path, checked


# Under `python3 -i` nothing runs, so that you can try your functions one at a time.
if __name__ == "__main__" and not sys.flags.interactive:
    if len(sys.argv) != 3 or sys.argv[2] not in ("moves", "bfs", "ids"):
        sys.exit("usage: python3 rush-hour.py PUZZLE moves|bfs|ids")
    print_board(load_game(sys.argv[1]))
    print(RushHour(sys.argv[1], sys.argv[2], 100))
