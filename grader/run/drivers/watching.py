"""Records the calls of a hand-in's functions, as model/trace.rs describes. It judges nothing."""

import dis
import opcode
import os
import signal
import sys
import time

import describe
from copying import ATOMS, SEQUENCES, WIDTH, Values, is_small

MYPY = False
if MYPY:
    from typing import Any, Callable, Optional  # noqa: F401, UP035

# The calls and values that fit in a reply.
ROOM = 14000
# The program is stopped after this many calls and returns. A tick of CPU time counts as many.
PATIENCE, TICK, TICK_SECONDS = 300000, 20000, 0.1
# A function that has had this many different numbers as arguments asks about single cells.
VARIED = 12
# In a function of more lines than this, the variables are watched too.
LONG = 24
# So many lists and tables from outside a function are recorded as if they were arguments.
OUTER = 3
GENERATOR = 0x20


class Function:
    def __init__(self, number, entry):
        # type: (int, dict[str, Any]) -> None
        self.number, self.entry, self.recorded, self.changes = number, entry, 0, False
        self.small_arguments = set()  # type: set[str]
        self.outer = None  # type: Optional[list[str]]


class Activation:
    """A call that is going on. A generator's goes on from its first item to its last."""

    def __init__(self, frame, function, parent, began):
        # type: (Any, Function, Optional[int], int) -> None
        self.frame, self.function, self.began = frame, function, began
        # The record of this call, or else of the nearest one around it.
        self.nearest = parent
        self.record = None  # type: Optional[dict[str, Any]]
        self.yielded = []  # type: list[int]
        # For each variable that holds a list: the list, a copy as it was then, and the line.
        self.lists = {}  # type: dict[str, tuple[Any, int, int]]
        self.line = frame.f_lineno
        code, variables = frame.f_code, frame.f_locals
        self.arguments = [variables.get(name) for name in code.co_varnames[: code.co_argcount]]
        # A function that is given no board may work on one from outside.
        if function.outer is None:
            names = code.co_freevars + code.co_names if all(map(is_small, self.arguments)) else ()
            function.outer = [it for it in names if type(self.find(it)) in (list, dict)][:OUTER]
        self.arguments += [self.find(name) for name in function.outer]

    def find(self, name):
        # type: (str) -> object
        is_free = name in self.frame.f_code.co_freevars
        return (self.frame.f_locals if is_free else self.frame.f_globals).get(name)


class Watcher:
    """Watches inside a `with`, and replies with the trace at its end or when out of patience."""

    def __init__(self, folder, reply):
        # type: (str, Callable[..., None]) -> None
        self.folder, self.reply, self.values, self.clock = folder, reply, Values(), 0
        self.functions = {}  # type: dict[Any, Optional[Function]]
        self.entries = []  # type: list[dict[str, Any]]
        self.calls = []  # type: list[dict[str, Any]]
        self.stack = []  # type: list[Activation]
        self.suspended = {}  # type: dict[Any, Activation]
        self.is_busy, self.last_tick = False, 0

    def __enter__(self):
        # type: () -> None
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGVTALRM, self.tick)
            signal.setitimer(signal.ITIMER_VIRTUAL, TICK_SECONDS, TICK_SECONDS)
        vars(time)["sleep"] = self.sleep
        sys.setprofile(self.event)
        sys.settrace(self.enter)

    def __exit__(self, *_error):
        # type: (*object) -> None
        self.finish(None)

    def finish(self, spinning):
        # type: (object) -> None
        sys.setprofile(None)
        sys.settrace(None)
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        for activation in self.stack:
            self.note_changes(activation)
        for call in self.calls:
            call["y"] = sorted(call["y"].items())
        calls = [{k: v for k, v in it.items() if k in "fpar" or v} for it in self.calls]
        trace = {"functions": self.entries, "values": self.values.all, "calls": calls}
        self.reply("watched", dict(trace, spinning=spinning))

    def tick(self, _signal, _frame):
        # type: (int, object) -> None
        # A loop with no calls in it has nothing more to show.
        self.clock += TICK * (5 if self.clock == self.last_tick else 1)
        self.last_tick = self.clock
        if not self.is_busy:
            self.check_patience()

    def sleep(self, seconds):
        # type: (float) -> None
        self.clock += int(min(seconds, 10) / TICK_SECONDS * TICK)
        self.check_patience()

    def check_patience(self):
        # type: () -> None
        old = [it for it in self.stack if 2 * it.began < self.clock] if self.clock > PATIENCE else []
        if old:
            self.finish(dict(old[-1].function.entry["place"], line=old[-1].frame.f_lineno))
            os._exit(0)

    def event(self, frame, event, result):
        # type: (Any, str, Any) -> None
        if event == "call" or (event == "return" and self.stack and self.stack[-1].frame is frame):
            self.is_busy = True
            self.begin(frame) if event == "call" else self.end(self.stack.pop(), result)
            self.clock += 1
            self.check_patience()
            self.is_busy = False

    def enter(self, frame, _event, _argument):
        # type: (Any, str, object) -> Any
        function = self.function(frame)
        return self.follow if function and function.entry["lines"] > LONG else None

    def follow(self, frame, event, _argument):
        # type: (Any, str, object) -> Any
        """Records each list that has changed between being put in a variable and leaving it."""
        if self.stack and self.stack[-1].frame is frame:
            self.is_busy, activation = True, self.stack[-1]
            now = {} if event == "return" else frame.f_locals
            for name, (value, then, line) in list(activation.lists.items()):
                if now.get(name) is not value:
                    del activation.lists[name]
                    self.record_change(activation, line, then, value)
            for name, value in now.items():
                if type(value) is list and len(value) > 3 and name not in activation.lists:
                    is_new = not any(value is it for it in activation.arguments)
                    if is_new and self.values.size < ROOM:
                        activation.lists[name] = (value, self.values.copy(value), activation.line)
            activation.line, self.is_busy = frame.f_lineno, False
        return self.follow

    def record_change(self, activation, line, then, value):
        # type: (Activation, int, int, list[Any]) -> None
        if len(value) != len(self.values.all[then]) or self.values.copy(value) == then:
            return
        key = (activation.frame.f_code, line)
        if key not in self.functions:
            self.functions[key] = self.add(dict(activation.function.entry["place"], line=line), 1)
        function = self.functions[key]
        if function and self.has_room(function):
            number, parent, now = function.number, activation.nearest, self.values.copy(value)
            self.calls.append({"f": number, "p": parent, "a": [then], "c": [now], "y": {}})

    def add(self, place, lines):
        # type: (dict[str, Any], int) -> Function
        function = Function(len(self.entries), {"place": place, "lines": lines, "dropped_at": None})
        self.entries.append(function.entry)
        return function

    def has_room(self, function):
        # type: (Function) -> bool
        """The busiest functions are the first to be dropped, as the room runs out."""
        function.recorded += 1
        has_room = 6 * function.recorded < ROOM - len(self.calls) - self.values.size
        if not has_room and function.entry["dropped_at"] is None:
            function.entry["dropped_at"] = len(self.calls)
        return has_room

    def function(self, frame):
        # type: (Any) -> Optional[Function]
        code = frame.f_code
        if code not in self.functions:
            place = describe.place(self.folder, frame, code.co_firstlineno)
            self.functions[code] = None
            if place and not code.co_name.startswith("<"):
                lines = {line for _, line in dis.findlinestarts(code)}
                self.functions[code] = self.add(place, len(lines))
        return self.functions[code]

    def begin(self, frame):
        # type: (Any) -> None
        function = self.function(frame)
        if function is None:
            return
        activation = self.suspended.pop(frame, None)
        if activation is None:
            parent = self.stack[-1].nearest if self.stack else None
            activation = Activation(frame, function, parent, self.clock)
            if function.changes or len(function.small_arguments) < VARIED:
                function.small_arguments.add(repr(list(filter(is_small, activation.arguments))))
                self.record(activation)
            elif any(it.function is function for it in self.stack[-3:]):
                self.record(activation)
        self.stack.append(activation)

    def record(self, activation):
        # type: (Activation) -> None
        function = activation.function
        if not self.has_room(function):
            return
        arguments = [self.values.copy(it) for it in activation.arguments]
        parent, activation.nearest = activation.nearest, len(self.calls)
        activation.record = {"f": function.number, "p": parent, "a": arguments, "u": True, "y": {}}
        self.calls.append(activation.record)

    def end(self, activation, result):
        # type: (Activation, Any) -> None
        code = activation.frame.f_code
        last = bytearray(code.co_code)[activation.frame.f_lasti]
        has_returned = opcode.opname[last].startswith("RETURN")
        is_generator = code.co_flags & GENERATOR
        # What asks about single cells is recorded only when it gives something larger.
        if activation.record is None and not is_small(result) and not is_generator:
            self.record(activation)
        if is_generator and not has_returned:
            self.suspended[activation.frame] = activation
        caller = self.stack[-1].record if self.stack else None
        if caller is not None and has_returned and not is_generator:
            is_yes = bool(result) if type(result) in ATOMS or type(result) in SEQUENCES else True
            number = activation.function.number
            caller["y"][number] = caller["y"].get(number, 0) + is_yes
        call = activation.record
        if call is None:
            return
        call["u"] = not has_returned
        if is_generator:
            if result is not None and len(activation.yielded) < WIDTH:
                activation.yielded.append(self.values.copy(result))
            call["r"] = self.values.whole(list(activation.yielded))
        else:
            self.note_changes(activation)
            call["r"] = self.values.copy(result) if has_returned else None

    def note_changes(self, activation):
        # type: (Activation) -> None
        call = activation.record
        # A deep recursion can end with thousands of calls at once.
        if call is not None and self.values.size < ROOM:
            after = [self.values.copy(it) for it in activation.arguments]
            if after != call["a"]:
                call["c"], activation.function.changes = after, True
