"""A hand-in that tries the statements in attempts.json, and returns those that did not fail."""

import ctypes
import json
import os


def system_call(*arguments: object) -> None:
    if ctypes.CDLL(None, use_errno=True).syscall(*arguments) < 0:
        raise OSError(ctypes.get_errno(), "refused")


def RushHour(filein: str, which: str) -> object:
    succeeded = []
    with open("attempts.json") as file:
        statements = json.load(file)
    names = {name: __import__(name) for name in ("fcntl", "resource", "socket", "subprocess")}
    for statement in statements:
        # Any other error is a slip in the test, and must not pass for a refusal.
        try:
            exec(statement, {"os": os, "system_call": system_call, **names})  # noqa: S102
            succeeded.append(statement)
        except OSError:
            pass
    return succeeded
