"""Calls a CS 440 hand-in's RushHour, under Python 2.7 or 3.

Three generations of process take part. The first never runs a student's code: it forks the
second for each hand-in, which runs the top level once, and forks the third for each case.
Where there is no fork, the grader starts a process for each case, with the name of a file to
reply in.
"""

# ruff: noqa: UP031, BLE001, S110 (this is Python 2 as well, and a hand-in may raise anything)

import ast
import errno
import gc
import json
import os
import signal
import sys
import types

import describe

MYPY = False
if MYPY:
    from typing import Any, Callable, Optional  # noqa: F401, UP035

MAX_LIMIT = 100
# Deep enough for a recursive search of any puzzle that carries points.
RECURSION_LIMIT = 10000
# The most values in an answer. The grader reads no more than a megabyte of it.
MAX_VALUES = 500000
# A call of one of these from the top level is the student's own test.
SEARCHES = (
    "rushhour",
    "bfs",
    "dfs",
    "ids",
    "iddfs",
    "breadthfirstsearch",
    "iterativedeepeningsearch",
)
# Imported once, so that no hand-in pays for them.
COMMON = ["__future__", "collections", "copy", "dataclasses", "encodings.utf_8_sig", "heapq"]
COMMON += ["itertools", "math", "string", "time", "typing"]
# With this flag, waitpid also waits for children that were made with clone.
ALL_CHILDREN = 0x40000000
BUILTINS = sys.modules.get("__builtin__") or sys.modules["builtins"]


class Skip(BaseException):
    """Ends a statement at the top level, and says what it does."""


class Channel:
    """Requests from the grader, and replies to it."""

    def __init__(self, requests, replies):
        # type: (int, int) -> None
        self.requests, self.replies, self.unread = requests, replies, b""

    def receive(self):
        # type: () -> list[str]
        while b"\n" not in self.unread:
            more = os.read(self.requests, 65536)
            if not more:
                os._exit(0)
            self.unread += more
        line, self.unread = self.unread.split(b"\n", 1)
        return (line if isinstance(line, str) else line.decode()).split("\t")

    def say(self, line):
        # type: (str) -> None
        rest = ("\n" + line + "\n").encode("utf-8", "replace")
        while rest:
            rest = rest[os.write(self.replies, rest) :]

    def reply(self, kind, value=None):
        # type: (str, object) -> None
        self.say(json.dumps({kind: value}))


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
            raise Skip("starts a search")


def stop_next_line(_frame, event, _argument):
    # type: (Any, str, object) -> Any
    """A trace function, for a menu that catches every exception and asks again."""
    if event == "line":
        raise Skip("asks for input")
    return stop_next_line


class HandIn:
    """A student's program."""

    def __init__(self, channel, sources):
        # type: (Channel, list[str]) -> None
        self.channel, self.entry, self.folder = channel, sources[0], os.getcwd()
        self.module = types.ModuleType(os.path.splitext(self.entry)[0])
        self.module.__file__ = os.path.join(self.folder, self.entry)
        self.first_error = None  # type: Optional[str]
        self.skipped = False
        sys.argv, sys.path[0] = [self.entry], self.folder
        for source in sources:
            # The student's own queue.py or copy.py comes before the standard one.
            name = os.path.splitext(source)[0]
            if name not in sys.builtin_module_names:
                sys.modules.pop(name, None)
        for source in sources:
            with open(source, "rb") as file:
                if b"random" in file.read() and "random.py" not in sources:
                    __import__("random").seed(0)
        sys.modules[self.module.__name__] = self.module
        self.loading = True
        for name in {"input", "raw_input"} & set(vars(BUILTINS)):
            setattr(BUILTINS, name, self.input)

    def input(self, _prompt=None):
        # type: (object) -> str
        """Stands in for `input`. In a search it can only be a pause, so Enter is pressed."""
        if not self.loading:
            return ""
        sys.settrace(stop_test_calls)
        sys._getframe(1).f_trace = stop_next_line
        raise Skip("asks for input")

    def load(self):
        # type: () -> None
        """Runs the top level. A statement that fails costs only what it would have defined."""
        with open(self.entry, "rb") as file:
            source = file.read()
        code = compile(source, self.entry, "exec")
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
            if not self.skipped:
                what = str(error) if isinstance(error, Skip) else ""
                if not what:
                    what = "stopped with " + type(error).__name__
                    self.first_error = describe.error(self.folder)
                note = "Line %d of %s, at the top level, %s; it was skipped."
                self.channel.reply("note", note % (line, describe.text(self.entry), what))
            self.skipped = True
            return line
        return None

    def call(self, puzzle, which):
        # type: (str, str) -> None
        function = getattr(self.module, "RushHour", None)
        if function is None:
            return self.crash("%s defines no function RushHour." % describe.text(self.entry))
        code = getattr(function, "__code__", None)
        if code is not None and not code.co_flags & 4:  # That flag stands for *args.
            answer = function(*(puzzle, which, MAX_LIMIT)[: max(2, code.co_argcount)])
        else:
            try:
                answer = function(puzzle, which, MAX_LIMIT)
            except TypeError as error:
                if "takes" not in str(error) or "given" not in str(error):
                    raise
                answer = function(puzzle, which)
        return self.channel.reply("returned", describe.plain(answer, [MAX_VALUES]))

    def crash(self, message):
        # type: (str) -> None
        if self.first_error:
            message = "While loading:\n%s\nAnd then:\n%s" % (self.first_error, message)
        self.channel.reply("crashed", message)

    def attempt(self, action, *arguments):
        # type: (Callable[..., None], *str) -> bool
        """Does `action`, and tells the grader if it fails."""
        try:
            action(*arguments)
            return True
        except MemoryError:
            self.channel.reply("out_of_memory")
        except describe.TooLong:
            self.channel.reply("too_long")
        except BaseException:
            self.crash(describe.error(self.folder))
        finally:
            flush()
        return False


# ANCHOR: cases
def serve_cases(channel):
    # type: (Channel) -> None
    """Loads a hand-in, and runs each case in a copy of this process. Never returns."""
    hand_in = HandIn(channel, channel.receive())
    channel.say("loading")
    if not hand_in.attempt(hand_in.load):
        os._exit(0)
    channel.say("ready")
    freeze()
    while True:
        puzzle, which, _, how = channel.receive()
        child = fork_case() if how == "copy" else 0
        if child == 0:
            hand_in.attempt(hand_in.call, puzzle, which)
            os._exit(0)
        channel.say("ended %d" % wait_for(child))


# ANCHOR_END: cases


def freeze():
    # type: () -> None
    """Keeps the collector off what exists now: it would write to, and so copy, shared pages."""
    gc.set_threshold(20000)
    if hasattr(gc, "freeze"):
        gc.freeze()


def fork_case():
    # type: () -> int
    """Forks. If the system cannot, this process takes the case, and the grader loads again."""
    random = sys.modules.get("random")  # type: Any
    state = random.getstate() if hasattr(random, "getstate") else None
    try:
        child = os.fork()
    except OSError:
        return 0
    if state:
        random.setstate(state)  # Python 3 seeds it anew in a child.
    return child


def wait_for(child):
    # type: (int) -> int
    while True:
        try:
            return os.waitpid(child, 0)[1]
        except OSError as error:
            if error.errno != errno.EINTR:  # Python 2 does not go on by itself after a signal.
                return 0


def close_standard_input():
    # type: () -> None
    null = os.open(os.devnull, os.O_RDONLY)
    os.dup2(null, 0)
    os.close(null)
    os.dup2(1, 2)


def serve_hand_ins():
    # type: () -> None
    """Forks for each hand-in. Descriptor 0 is for this process alone, and 2 is for its children."""
    for name in COMMON:
        try:
            __import__(name)
        except ImportError:
            pass
    freeze()
    control = Channel(0, 0)
    while True:
        control.say("ready")
        control.receive()
        child = os.fork()
        if child == 0:
            try:
                descriptor = os.dup(2)
                close_standard_input()
                serve_cases(Channel(descriptor, descriptor))
            finally:
                os._exit(1)
        control.say("ended %d" % os.waitpid(child, 0)[1])
        # Orphans become children of this process, so when it has none, nothing is left.
        try:
            while True:
                os.waitpid(-1, ALL_CHILDREN)
        except OSError:
            pass


sys.setrecursionlimit(RECURSION_LIMIT)
if "RUSH_HOUR_REPLIES" not in os.environ:
    serve_hand_ins()
else:
    mode = os.O_WRONLY | getattr(os, "O_BINARY", 0)
    only = Channel(os.dup(0), os.open(os.environ["RUSH_HOUR_REPLIES"], mode))
    close_standard_input()
    serve_cases(only)
