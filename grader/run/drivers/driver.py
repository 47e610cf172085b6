"""Calls a CS 440 hand-in's RushHour, under Python 2.7 or 3.

Three generations of process take part. The first never runs a student's code: it forks the
second for each hand-in, which runs the top level once, and forks the third for each case.
Where there is no fork, the grader starts a process for each case, with the name of a file to
reply in.
"""

# ruff: noqa: UP031 (this is Python 2 as well)

import errno
import gc
import json
import os
import sys

from hand_in import HandIn

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

# Deep enough for a recursive search of any puzzle that carries points.
RECURSION_LIMIT = 10000
# Imported once, so that no hand-in pays for them.
COMMON = ["__future__", "collections", "copy", "dataclasses", "encodings.utf_8_sig", "heapq"]
COMMON += ["itertools", "math", "string", "time", "typing"]
# With this flag, waitpid also waits for children that were made with clone.
ALL_CHILDREN = 0x40000000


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
        self.say(json.dumps({kind: value}, separators=(",", ":")))


# ANCHOR: cases
def serve_cases(channel):
    # type: (Channel) -> None
    """Loads a hand-in, and runs each case in a copy of this process. Never returns."""
    hand_in = HandIn(channel.reply, *channel.receive())
    channel.say("loading")
    if not hand_in.attempt(hand_in.load):
        os._exit(0)
    channel.say("ready")
    freeze()
    while True:
        puzzle, which, options, how = channel.receive()
        child = fork_case() if how == "copy" else 0
        if child == 0:
            hand_in.attempt(hand_in.answer, puzzle, which, options)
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
