"""Turns what a hand-in returned or raised into what the grader can read."""

# ruff: noqa: UP031 (this is Python 2 as well)

import linecache
import os
import re
import sys
import traceback

MYPY = False
if MYPY:
    from typing import Any, Optional  # noqa: F401

TEXT = (str, type(b"".decode()))


class TooLong(BaseException):
    """The answer has too many values."""


def text(value):
    # type: (Any) -> str
    """`value` without the bytes and surrogates that JSON cannot hold."""
    encoded = value if isinstance(value, bytes) else value.encode("utf-8", "replace")
    return encoded.decode("utf-8", "replace")


def plain(value, room, depth=0):
    # type: (Any, list[int], int) -> Any
    """`value` as JSON can hold it. `room` counts down the values that may follow."""
    room[0] -= 1
    if room[0] < 0:
        raise TooLong
    if value is None or value is True or value is False:
        return value
    if isinstance(value, TEXT):
        return text(value)
    if isinstance(value, float):
        return float(value) if abs(value) < 1e300 else repr(value)
    if hasattr(value, "tolist") and hasattr(value, "dtype"):
        return plain(value.tolist(), room, depth)
    if hasattr(type(value), "__index__"):
        number = value.__index__()
        return number if abs(number) < 2**63 else "a number of %d bits" % number.bit_length()
    if depth > 12:
        return "..."
    if isinstance(value, dict):
        return {text(str(key)): plain(value[key], room, depth + 1) for key in value}
    if hasattr(type(value), "__iter__") and not isinstance(value, (set, frozenset, bytes)):
        return [plain(item, room, depth + 1) for item in value]
    shown = repr(value)
    return "<%s object>" % value.__class__.__name__ if " at 0x" in shown else text(shown)[:200]


def cause(raised):
    # type: (Any) -> object
    if isinstance(raised, SyntaxError) and str(raised.filename).endswith(".py"):
        version = "%d.%d" % sys.version_info[:2]
        return {"does_not_compile": {"python": version, "line": raised.lineno or 0}}
    missing = isinstance(raised, ImportError) and re.match(
        "No module named '?([^'; ]+)", str(raised)
    )
    if missing:
        return {"missing_module": text(missing.group(1))}
    is_dropped = isinstance(raised, AttributeError) and re.match("'?module'? ", str(raised))
    is_local = is_dropped or isinstance(raised, (EnvironmentError, EOFError, ImportError))
    return "away_from_home" if is_local else "raised"


def place(folder, frame, line):
    # type: (str, Any, int) -> Optional[dict[str, Any]]
    """Where this is, if it is in the student's own code."""
    code = frame.f_code
    path = os.path.join(folder, code.co_filename)
    if not path.startswith(folder + os.sep) or code.co_filename.startswith("<"):
        return None
    name = None if code.co_name.startswith("<") else code.co_name
    if name and code.co_varnames[:1] == ("self",) and "self" in frame.f_locals:
        name = frame.f_locals["self"].__class__.__name__ + "." + name
    return {"file": text(os.path.relpath(path, folder)), "function": name, "line": line}


def crash(folder):
    # type: (str) -> dict[str, Any]
    """The exception being handled, with only the student's own frames."""
    kind, raised, trace = sys.exc_info()
    frames, last = [], None  # type: list[Any], Any
    while trace is not None:
        here = place(folder, trace.tb_frame, trace.tb_lineno)
        if here:
            name = trace.tb_frame.f_code.co_name
            frames.append((os.path.join(folder, here["file"]), trace.tb_lineno, name))
            # A comprehension or a lambda belongs to the function around it.
            is_inner = last and not here["function"] and name != "<module>"
            last = dict(here, function=last["function"]) if is_inner else here
        trace = trace.tb_next
    lines = ["Traceback (most recent call last):\n"] if frames else []
    for index, frame in enumerate(frames):
        if index < 4 or index >= len(frames) - 4:
            source = text(linecache.getline(frame[0], frame[1]).strip())
            lines.append('  File "%s", line %d, in %s\n' % frame + "    %s\n" % source)
        elif index == 4:
            lines.append("  ...\n")
    lines += traceback.format_exception_only(kind, raised)
    if isinstance(raised, SyntaxError) and str(raised.filename).endswith(".py"):
        file = text(os.path.relpath(str(raised.filename), folder))
        last = {"file": file, "function": None, "line": raised.lineno or 0}
    return {"cause": cause(raised), "said": "".join(text(line) for line in lines), "place": last}
