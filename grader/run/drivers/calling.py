"""Finds the function that a student meant to be called, and what to pass it."""

import re
import types

from reading import letters

MYPY = False
if MYPY:
    from typing import Any, Callable, Optional  # noqa: F401, UP035

    Note = Callable[[str, object], None]

# What the assignment passes, in order, and how students name the parameter for each.
ROLES = ("file|fname|puzzle", "which|alg|method|search|strategy|mode", "lim|depth|max|cutoff")
# What a class for the whole puzzle calls the method that solves it.
SOLVERS = ("solve", "run", "search", "main")
STAR_ARGS = 4


def role(parameter):
    # type: (str) -> Optional[int]
    return next((at for at, names in enumerate(ROLES) if re.search(names, parameter.lower())), None)


def parameters(function):
    # type: (Any) -> list[str]
    """The names of those that are passed by position, without a method's `self`."""
    code = getattr(function, "__code__", None)
    names = list(code.co_varnames[: code.co_argcount]) if code else []
    return names[1:] if names[:1] in (["self"], ["cls"]) else names


def is_class(value):
    # type: (object) -> bool
    return isinstance(value, (type, getattr(types, "ClassType", type)))


def call(function, values, note, by_name=False):
    # type: (Any, tuple[str, str, int], Note, bool) -> Any
    """Calls `function` with `values` in order, or where the names of its parameters say."""
    signature = getattr(function, "__init__", None) if is_class(function) else function
    signature = getattr(signature, "__wrapped__", signature)
    code, names = getattr(signature, "__code__", None), parameters(signature)
    if not by_name and (code is None or code.co_flags & STAR_ARGS):
        try:
            return function(*values)
        except TypeError as error:
            if "takes" not in str(error) or "given" not in str(error):
                raise
            return function(*values[:2])
    roles = [role(name) for name in names]
    if not by_name:
        if roles[:2] == [1, 0] or (set(roles) == {0, 1, 2} and names[2:] == ["which"]):
            note("swapped_arguments", None)
        else:
            roles[:2] = [0, 1]
        limits = [at for at in range(2, len(names)) if roles[at] == 2] or [2]
        limit = max(limits, key=lambda at: "max" in "".join(names[at : at + 1]).lower())
        if 2 not in roles[:2]:
            roles[2:] = [2 if at == limit else None for at in range(2, len(names))]
    given = {at: values[kind] for at, kind in enumerate(roles) if kind is not None}  # type: Any
    defaults = getattr(signature, "__defaults__", None) or ()
    given = dict(list(enumerate(defaults, len(names) - len(defaults))) + list(given.items()))
    keywords = {}
    first = getattr(code, "co_argcount", 0)
    for name in getattr(code, "co_varnames", ())[first:][: getattr(code, "co_kwonlyargcount", 0)]:
        if name not in (getattr(signature, "__kwdefaults__", None) or {}):
            keywords[name] = values[2] if role(name) == 2 else guess(name, note)
    in_order = range(max(len(names), len(roles)))
    return function(
        *[given[at] if at in given else guess(names[at], note) for at in in_order], **keywords
    )


def guess(parameter, note):
    # type: (str, Note) -> object
    """Most often it is `verbose`, or a depth or a count to start from."""
    note("guessed_argument", parameter)
    return False


class Entry:
    """A function, or a method and its class."""

    def __init__(self, name, function, owner=None):
        # type: (str, Any, Any) -> None
        self.name, self.function, self.owner = name, function, owner
        self.label = owner.__name__ + "." + name if owner else name
        names = parameters(function) + parameters(getattr(owner, "__init__", None))
        self.roles = {role(parameter) for parameter in names}

    def __call__(self, values, note):
        # type: (tuple[str, str, int], Note) -> Any
        function, code = self.function, getattr(self.function, "__code__", None)
        if not (self.owner and code and code.co_varnames[:1] == ("self",)):
            return call(function, values, note)
        has_file = 0 in map(role, parameters(getattr(self.owner, "__init__", None)))
        method = getattr(call(self.owner, values, note, by_name=True), self.name)
        return call(method, values, note, by_name=has_file)


def entries(modules):
    # type: (list[types.ModuleType]) -> list[Entry]
    """The student's own functions and methods."""
    found = []
    for module in modules:
        for name, value in sorted(vars(module).items()):
            if getattr(value, "__module__", None) != module.__name__:
                continue
            if not is_class(value):
                found += [Entry(name, value)] if callable(value) else []
                continue
            for key, member in sorted(vars(value).items()):
                is_static = isinstance(member, (staticmethod, classmethod))
                if (is_static or callable(member)) and key != "__init__":
                    found.append(Entry(key, getattr(value, key) if is_static else member, value))
    return found


def find(asked, modules):
    # type: (str, list[types.ModuleType]) -> Optional[Entry]
    """The function `asked` of the first module, or the only one that can be meant by it."""
    exact = getattr(modules[0], asked, None)
    if callable(exact) and not (is_class(exact) and not issubclass(exact, (tuple, list))):
        return Entry(asked, exact)
    everything = entries(modules)
    fitting = [entry for entry in everything if entry.roles >= {0, 1}]
    for meant in (
        [entry for entry in everything if letters(entry.name) == letters(asked)],
        [entry for entry in fitting if entry.name in SOLVERS],
        fitting,
    ):
        if meant:
            return meant[0] if len(meant) == 1 else None
    return None
