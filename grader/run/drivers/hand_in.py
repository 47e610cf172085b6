"""Loads a student's program as its author meant, and calls it."""

# ruff: noqa: BLE001, S110 (a hand-in may raise anything)

import ast
import os
import re
import signal
import sys
import types

import calling
import describe
import exercising
import mending
import reading
import watching
from surroundings import BUILTINS, Surroundings

MYPY = False
if MYPY:
    from typing import Any, Callable, Optional  # noqa: F401, UP035

MAX_LIMIT = 100
# The most values in an answer. The grader reads no more than a megabyte of it.
MAX_VALUES = 500000
# A call of one of these from the top level is the student's own test.
SEARCHES = ["bfs", "dfs", "ids", "iddfs", "astar", "breadthfirstsearch", "iterativedeepeningsearch"]
INTERN = vars(sys).get("intern") or vars(BUILTINS)["intern"]
SURROUNDINGS = Surroundings()


class Skip(BaseException):
    """Ends a statement at the top level, and says what it does."""


def flush():
    # type: () -> None
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            stream.flush()  # type: ignore[union-attr]
        except Exception:  # The hand-in may have closed or replaced it.
            pass


def stop_test_calls(frame, _event, _argument):
    # type: (Any, str, object) -> None
    """A trace function. A test call would cost time, and leave its counts in the globals."""
    code = frame.f_code
    if code.co_varnames and code.co_name.replace("_", "").lower() in SEARCHES:
        modules = 0
        while frame is not None:
            modules += frame.f_code.co_name == "<module>"
            frame = frame.f_back
        # One is this file and one the entry. Stopping a third would undo its import.
        if modules == 2:
            raise Skip("starts_search")


def stop_next_line(_frame, event, _argument):
    # type: (Any, str, object) -> Any
    """A trace function, for a menu that catches every exception and asks again."""
    if event == "line":
        raise Skip("asks_for_input")
    return stop_next_line


class HandIn:
    """A student's program."""

    def __init__(self, reply, function, *sources):
        # type: (Callable[..., None], str, *str) -> None
        self.reply, self.entry, self.folder = reply, sources[0], os.getcwd()
        self.function = function
        SEARCHES.append(reading.letters(function))
        self.module = types.ModuleType(os.path.splitext(self.entry)[0])
        self.module.__file__ = os.path.join(self.folder, self.entry)
        self.modules = [self.module]
        self.first_error = None  # type: Optional[dict[str, Any]]
        self.spellings = {}  # type: dict[str, str]
        self.source = reading.Source([])
        self.callee = None  # type: Optional[calling.Entry]
        self.skipped = self.prompted = False
        # What the top level and the notebook's commands name, and may not have come to define.
        self.named = set()  # type: set[str]
        sys.argv, sys.path[0] = [self.entry], self.folder
        for source in sources:
            # The student's own queue.py or copy.py comes before the standard one.
            name = os.path.splitext(source)[0]
            if name not in sys.builtin_module_names:
                sys.modules.pop(name, None)
        self.files = {}  # type: dict[str, bytes]
        for source in sources:
            with open(source, "rb") as file:
                self.files[os.path.join(self.folder, source)] = file.read()
        if "random.py" not in sources:
            SURROUNDINGS.prepare(b"".join(self.files.values()))
        sys.modules[self.module.__name__] = self.module
        self.loading = True
        for name in {"input", "raw_input"} & set(vars(BUILTINS)):
            setattr(BUILTINS, name, self.input)

    def input(self, _prompt=None):
        # type: (object) -> str
        """Stands in for `input`. In a search it can only be a pause, so Enter is pressed."""
        if not self.loading:
            self.prompted = True
            return ""
        sys.settrace(stop_test_calls)
        sys._getframe(1).f_trace = stop_next_line
        raise Skip("asks_for_input")

    def load(self):
        # type: () -> None
        """Runs the top level. A statement that fails costs only what it would have defined."""
        source, code = self.compile()
        self.named.update(code.co_names)
        # Before the top level, so that Python 2 can be chosen even if that never ends.
        self.hint(reading.Source([source]))
        line = self.execute(code)
        if line is not None:
            tree = ast.parse(source, self.entry)
            futures = sys.modules.get("__future__")
            names = getattr(futures, "all_feature_names", ["nested_scopes"])[1:]
            flags = code.co_flags & sum(getattr(futures, name).compiler_flag for name in names)
            for statement in [later for later in tree.body if later.lineno > line]:
                tree.body = [statement]
                self.execute(compile(tree, self.entry, "exec", flags))
        self.loading = False
        if hasattr(signal, "alarm"):
            signal.alarm(0)  # It would go off in whichever case happened to be running.
        self.modules += self.imported()
        helpers = [self.files[module.__file__ or ""] for module in self.modules[1:]]
        self.source = reading.Source([source] + helpers)
        if helpers:
            self.hint(self.source)
        self.callee = calling.find(self.function, self.modules)
        self.spellings = self.source.spellings(self.callee.name if self.callee else "")

    def compile(self):
        # type: () -> tuple[bytes, types.CodeType]
        """The entry and its code, without the commands of a notebook such as `!pip install`."""
        lines = self.files[self.module.__file__ or ""].split(b"\n")
        while True:
            try:
                source = b"\n".join(lines)
                return source, compile(source, self.entry, "exec")
            except SyntaxError as error:
                number = min(error.lineno or 1, len(lines))
                command = lines[number - 1].lstrip()
                if not command.startswith((b"!", b"%")):
                    raise
                lines[number - 1] = lines[number - 1][: -len(command)] + b"pass"
                self.named.update(re.findall(r"\w+", describe.text(command)))
                self.note_skip(number, "notebook_command")

    def hint(self, source):
        # type: (reading.Source) -> None
        for hint, holds in (("python2", source.is_python2()), ("divides", source.divides())):
            if holds:
                self.reply("hint", hint)

    def imported(self):
        # type: () -> list[types.ModuleType]
        """The student's other files that the entry has imported."""
        # Asking a module for an attribute could run the code of a lazy one.
        others = [it for it in list(sys.modules.values()) if type(it) is types.ModuleType]
        own = [it for it in others if vars(it).get("__file__") in self.files]
        return [it for it in own if it.__file__ != self.module.__file__]

    def note(self, adjustment, details):
        # type: (str, object) -> None
        self.reply("adjusted", adjustment if details is None else {adjustment: details})

    def note_skip(self, line, why):
        # type: (int, object) -> None
        self.note("skipped", {"file": describe.text(self.entry), "line": line, "why": why})

    def execute(self, code):
        # type: (types.CodeType) -> Optional[int]
        """Runs `code`, and returns the line of the top level at which it failed, if it did."""
        try:
            sys.settrace(stop_test_calls)
            try:
                eval(code, vars(self.module))
            finally:
                sys.settrace(None)
        except MemoryError:
            raise
        except BaseException as error:
            trace = sys.exc_info()[2].tb_next  # type: ignore[union-attr]
            line = trace.tb_lineno if trace else 0
            # After one failure, the next are most likely its consequences.
            if not self.skipped and isinstance(error, Skip):
                self.note_skip(line, str(error))
            elif not self.skipped:
                self.note_skip(line, {"failed": type(error).__name__})
            if not self.first_error and not isinstance(error, Skip):
                crash = describe.crash(self.folder)
                if not self.skipped or crash["cause"] not in ("raised", "away_from_home"):
                    self.first_error = crash
            self.skipped = True
            return line
        return None

    def answer(self, puzzle, which, options):
        # type: (str, str, str) -> None
        """Runs a case, with the options that run/interpreted.rs writes."""
        asked = dict((word.split("=", 1) + [""])[:2] for word in options.split())
        if "isolate" in asked:
            mending.isolate(self.modules, asked["isolate"])
        for option, edit in mending.EDITS.items():
            if option in asked:
                mending.rewrite(self.modules, self.files, edit(asked[option]))
        if "trace" not in asked:
            return self.call(puzzle, which)
        with watching.Watcher(self.folder, self.reply):
            if which == "moves":
                exercising.exercise(self.modules, puzzle)
                return self.reply("returned", None)
            return self.call(puzzle, which)

    def call(self, puzzle, which):
        # type: (str, str) -> None
        entry = self.callee
        if entry is None:
            missing = {"file": describe.text(self.entry), "function": self.function}
            return self.crash({"cause": {"no_function": missing}, "said": ""})
        if entry.label != self.function:
            self.note("called", {"asked": self.function, "called": entry.label})
        if which in self.spellings and ".upper()" not in self.source.text:
            self.note("spelt", {"asked": which, "given": self.spellings[which]})
        # A literal is interned, so `which is 'bfs'` holds on the student's machine.
        word = INTERN(self.spellings.get(which, which))
        SURROUNDINGS.ask(puzzle, lambda: self.note("redirected", None))
        answer = entry((puzzle, word, MAX_LIMIT), self.note)
        other = answer is None and self.source.other_word(entry.name, word)
        if other:
            self.note("guessed_word", {"asked": which, "given": other})
            answer = entry((puzzle, INTERN(other), MAX_LIMIT), self.note)
        return self.reply("returned", describe.plain(answer, [MAX_VALUES]))

    def crash(self, crash):
        # type: (dict[str, Any]) -> None
        self.reply("crashed", dict(crash, while_loading=self.first_error))

    def may_be_ours(self, error):
        # type: (BaseException) -> bool
        """Whether `error` may come of the Enter that we pressed, or of a line that we left out."""
        if type(error) is NameError:
            return bool(self.named.intersection(str(error).split("'")[1:2]))
        return self.prompted and isinstance(error, (ValueError, SyntaxError))

    def attempt(self, action, *arguments):
        # type: (Callable[..., None], *str) -> bool
        """Does `action`, and tells the grader if it fails."""
        try:
            action(*arguments)
            return True
        except MemoryError:
            self.reply("out_of_memory")
        except describe.TooLong:
            self.reply("too_long")
        except BaseException as error:
            crash = describe.crash(self.folder)
            if crash["cause"] == "raised" and self.may_be_ours(error):
                crash["cause"] = "away_from_home"
            self.crash(crash)
        finally:
            flush()
        return False
