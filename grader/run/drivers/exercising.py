"""Tries the game's functions of a hand-in that has no search yet, for the watcher to see."""

# ruff: noqa: BLE001 (a hand-in may raise anything)

import functools

import calling

MYPY = False
if MYPY:
    import types  # noqa: F401
    from typing import Any  # noqa: F401


def result(function, *arguments):
    # type: (Any, *Any) -> Any
    """Most of these calls make no sense, and fail."""
    try:
        value = function(*arguments)
        return list(value) if hasattr(value, "gi_frame") else value
    except Exception:
        return None


def taking(count, functions):
    # type: (int, list[Any]) -> list[Any]
    def fits(function):
        # type: (Any) -> bool
        function = getattr(function, "__init__", None) if calling.is_class(function) else function
        most = getattr(getattr(function, "__code__", None), "co_argcount", 0)
        most -= getattr(function, "__name__", "") == "__init__"
        return most - len(getattr(function, "__defaults__", None) or ()) <= count <= most

    return [function for function in functions if fits(function)]


def exercise(modules, puzzle):
    # type: (list[types.ModuleType], str) -> None
    """Gives the file to what may load it, the board to what may list its moves, and each move
    with the board to what may apply it. Every call gets a board of its own."""
    values = [it for module in modules for _, it in sorted(vars(module).items())]
    names = [module.__name__ for module in modules]
    own = [it for it in values if callable(it) and getattr(it, "__module__", None) in names]
    functions = [it for it in own if not calling.is_class(it)]
    functions += [entry.function for entry in calling.entries(modules) if entry.owner]
    factories = [it for it in functions if getattr(it, "__self__", None) is not None]
    for loader in taking(1, own) + taking(2, factories):
        load = functools.partial(result, loader, puzzle)
        if load() is None or isinstance(load(), (str, bool, int)):
            continue
        for lister in taking(1, functions):
            moves = result(lister, load())
            for move in moves if isinstance(moves, (list, tuple)) else []:
                for applier in taking(2, functions):
                    if result(applier, load(), move) is None:
                        result(applier, move, load())
