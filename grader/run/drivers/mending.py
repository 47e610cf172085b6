"""Puts one mistake right for one case, so that the rest of a hand-in can be tried."""

import ast
import copy
import types

import calling

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401, UP035


def own_functions(modules):
    # type: (list[types.ModuleType]) -> list[tuple[Any, str, Any]]
    """Each function of these modules and of their classes, with what holds it and its name."""
    names = {module.__name__ for module in modules}
    values = [value for module in modules for value in vars(module).values()]
    classes = [it for it in values if calling.is_class(it) and it.__module__ in names]
    return [
        (owner, name, value)
        for owner in modules + classes
        for name, value in list(vars(owner).items())
        if isinstance(value, types.FunctionType) and value.__module__ in names
    ]


def contents(value, depth=4):
    # type: (Any, int) -> list[tuple[Any, Any]]
    """Each list and table in `value`, with what it holds now."""
    value = getattr(value, "__dict__", value)
    if depth == 0 or not isinstance(value, (list, tuple, dict)):
        return []
    items = value.values() if isinstance(value, dict) else value
    inner = [pair for item in items for pair in contents(item, depth - 1)]
    return inner if isinstance(value, tuple) else inner + [(value, copy.copy(value))]


def isolated(function):
    # type: (Any) -> Any
    """`function`, but its result shares nothing with its arguments, and they stay as they were."""
    is_constructor = function.__name__ == "__init__"

    def wrapper(*arguments, **options):
        # type: (*Any, **Any) -> Any
        given = list(arguments[is_constructor:]) + list(options.values())
        before = contents(given, 5)
        result = function(*arguments, **options)
        # A node that it was given stays the parent of its result.
        kept = {id(it): it for it in given if hasattr(it, "__dict__") and it is not result}
        if is_constructor:
            vars(arguments[0]).update(copy.deepcopy(vars(arguments[0]), kept))
        result = copy.deepcopy(result, kept)
        for container, held in before:
            if isinstance(container, list):
                container[:] = held
            else:
                container.clear()
                container.update(held)
        return result

    return wrapper


def isolate(modules, name):
    # type: (list[types.ModuleType], str) -> None
    for owner, key, function in own_functions(modules):
        if name in (key, owner.__name__ + "." + key):
            setattr(owner, key, isolated(function))


def codes(code):
    # type: (types.CodeType) -> list[types.CodeType]
    inner = [it for it in code.co_consts if isinstance(it, types.CodeType)]
    return inner + [deeper for it in inner for deeper in codes(it)]


def rewrite(modules, files, edit):
    # type: (list[types.ModuleType], dict[str, bytes], Callable[[str, Any], None]) -> None
    """Gives each function the code that it has once `edit` has seen every node of its file."""
    for path, source in files.items():
        own = [it for _, _, it in own_functions(modules) if path.endswith(it.__code__.co_filename)]
        if not own:
            continue
        tree = ast.parse(source)
        for node in ast.walk(tree):
            edit(path, node)
        code = compile(ast.fix_missing_locations(tree), own[0].__code__.co_filename, "exec")
        new = {(it.co_name, it.co_firstlineno): it for it in codes(code)}
        for function in own:
            old = function.__code__
            function.__code__ = new.get((old.co_name, old.co_firstlineno), old)


def skipping(place):
    # type: (str) -> Callable[[str, Any], None]
    """An edit by which the assignment or the call at FILE:LINE does nothing."""
    file, line = place.rsplit(":", 1)

    def edit(path, node):
        # type: (str, Any) -> None
        blocks = [getattr(node, name, None) for name in ("body", "orelse")]
        for block in [it for it in blocks if isinstance(it, list) and path.endswith(file)]:
            for at, it in enumerate(block):
                is_simple = type(it).__name__ in ("Assign", "AugAssign", "Expr", "Print")
                if is_simple and it.lineno == int(line):
                    block[at] = ast.copy_location(ast.Pass(), it)

    return edit


def in_function(change):
    # type: (Callable[[Any], None]) -> Callable[[str], Callable[[str, Any], None]]
    """An edit that makes this change to the function that it is given the name of."""

    def named(function):
        # type: (str) -> Callable[[str, Any], None]
        def edit(_path, node):
            # type: (str, Any) -> None
            if isinstance(node, ast.FunctionDef) and node.name == function.split(".")[-1]:
                change(node)

        return edit

    return named


def building(function):
    # type: (Any) -> list[Any]
    """The assignments to variables whose items are set or added to, in order."""
    inside = list(ast.walk(function))  # type: list[Any]
    items = [it for it in inside if isinstance(it, ast.Subscript) and type(it.ctx) is ast.Store]
    appends = [it for it in inside if isinstance(it, ast.Attribute) and it.attr == "append"]
    holders = [it.value for it in items] + [it.value for it in appends]
    holders = [getattr(it, "value", it) for it in holders]
    names = {getattr(it, "id", None) for it in holders}
    assignments = [it for it in inside if isinstance(it, ast.Assign)]
    return [it for it in assignments if getattr(it.targets[0], "id", "") in names]


def parsed(statement, place):
    # type: (str, Any) -> Any
    node = ast.parse(statement).body[0]
    for part in ast.walk(node):
        ast.copy_location(part, place)
    return node


def copy_deeply(function):
    # type: (Any) -> None
    for assignment in building(function):
        call = parsed("__import__('copy').deepcopy(0)", assignment).value
        call.args, assignment.value = [assignment.value], call


def add_return(function):
    # type: (Any) -> None
    for assignment in building(function)[:1]:
        function.body.append(parsed("return " + assignment.targets[0].id, function.body[-1]))


def silence(function):
    # type: (Any) -> None
    function.body.insert(0, parsed("return False", function.body[0]))


# For each option of a case, the edit that its value asks for.
EDITS = {
    "skip": skipping,
    "copy": in_function(copy_deeply),
    "return": in_function(add_return),
    "silence": in_function(silence),
}
