"""One mistake: its paths do not end with ['exit']."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

Move = tuple[tuple[int, int], int]


@dataclass
class Node:
    """The board is one string, with a letter for each cell and a newline after each row."""

    board: str
    moves: list[Move]

    def is_goal(self) -> bool:
        return "g\n" in self.board

    def children(self) -> Iterator[Node]:
        line = self.board.index("\n") + 1
        for match in re.finditer(r"[^.\n]", self.board):
            here, letter = match.start(), match.group()
            for direction, step in enumerate([-line, 1, line, -1]):
                there = here + step * self.board.count(letter)
                if not 0 <= there < len(self.board) or self.board[there] != ".":
                    continue
                if all(self.board[cell] == letter for cell in range(here, there, step)):
                    cells = list(self.board)
                    cells[here], cells[there] = ".", letter
                    yield Node("".join(cells), [*self.moves, (divmod(here, line), direction)])


def bfs_order(root: Node) -> Iterator[Node]:
    level, reached = [root], {root.board}
    while level:
        yield from level
        below = []
        for child in (child for node in level for child in node.children()):
            if child.board not in reached:
                reached.add(child.board)
                below.append(child)
        level = below


def dls_order(node: Node, limit: int, above: frozenset[str]) -> Iterator[Node]:
    yield node
    if len(node.moves) < limit:
        for child in node.children():
            if child.board not in above:
                yield from dls_order(child, limit, above | {node.board})


def RushHour(filein: str, which: str, maxLimit: int) -> tuple[list[Move] | None, int]:
    letters = {"0": ".", "g": "g"}
    with open(filein) as file:
        rows = [line.split() for line in file][1:]
    text = ""
    for row in rows:
        text += "".join(letters.setdefault(name, chr(65 + len(letters))) for name in row) + "\n"
    root = Node(text, [])
    rounds = (node for n in range(maxLimit + 1) for node in dls_order(root, n, frozenset()))
    count = 0
    for count, node in enumerate(bfs_order(root) if which == "bfs" else rounds, start=1):
        if node.is_goal():
            return node.moves, count
    return None, count
