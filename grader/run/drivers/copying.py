"""Copies of values as they are at one moment, each stored once, for a trace."""

import collections
import sys

import describe

MYPY = False
if MYPY:
    from typing import Any, Optional  # noqa: F401

ATOMS = {type(None), bool, int, type(2**64), str, type(b"".decode())}
SEQUENCES = (list, tuple, collections.deque, set, frozenset)
LEFT_OUT = "..."
# A longer word or number may be a whole board.
WORD = 10
# A copy goes no deeper and no wider than this, and has no more containers.
DEPTH, WIDTH, CONTAINERS = 7, 64, 600


class Values:
    """Copies values, without running any of the hand-in's code."""

    def __init__(self):
        # type: () -> None
        self.all = []  # type: list[Any]
        self.numbers = {}  # type: dict[Any, int]
        self.size = self.containers = 0

    def number(self, key, value):
        # type: (Any, Any) -> int
        number = self.numbers.get(key)
        if number is None:
            number = self.numbers[key] = len(self.all)
            if isinstance(value, describe.TEXT):
                value = describe.text(value)[:200]
            elif isinstance(value, (int, type(2**64))) and abs(value) >= 2**63:
                value = LEFT_OUT
            self.all.append(value)
            self.size += 1 + (len(value) // 8 if hasattr(value, "__len__") else 0)
        return number

    def whole(self, parts):
        # type: (list[int]) -> int
        return self.number((list, tuple(parts)), parts)

    def copy(self, value):
        # type: (Any) -> int
        self.containers = CONTAINERS
        return self.visit(value, DEPTH, ())

    def visit(self, value, depth, classes):
        # type: (Any, int, tuple[Any, ...]) -> int
        kind = type(value)
        if kind in ATOMS:
            return self.number((kind, value), value)
        if isinstance(value, int):
            return self.visit(int(value), depth, classes)
        self.containers -= 1
        # An object inside one of its own class is a node's parent.
        if depth == 0 or self.containers < 0 or value.__class__ in classes:
            return self.visit(LEFT_OUT, 0, ())
        if isinstance(value, dict):
            items = list(dict.items(value)) if dict.__len__(value) <= WIDTH else None  # type: Any
        elif isinstance(value, SEQUENCES):
            base = next(it for it in SEQUENCES if isinstance(value, it))  # type: Any
            items = list(base.__iter__(value)) if base.__len__(value) <= WIDTH else None
        elif kind.__module__ == "numpy":
            return self.visit(value.tolist(), depth, classes)
        else:
            items, classes = fields(value), classes + (value.__class__,)
        if items is None:
            return self.visit(LEFT_OUT, 0, ())
        return self.whole([self.visit(item, depth - 1, classes) for item in items])


def fields(value):
    # type: (Any) -> Optional[list[Any]]
    """The name of an object's class, and then its fields in the order of their names."""
    if callable(value) or isinstance(value, type(sys)):
        return None
    found = dict(getattr(value, "__dict__", {}))
    for name in getattr(type(value), "__slots__", ()):
        found[name] = getattr(value, name, None)
    return [value.__class__.__name__] + [found[name] for name in sorted(found)] if found else None


def is_small(value):
    # type: (Any) -> bool
    """Whether it is no more than a cell."""
    items = value if type(value) in (list, tuple) and len(value) <= 2 else [value]
    return all(type(it) in ATOMS and len(repr(it)) < WORD for it in items)
