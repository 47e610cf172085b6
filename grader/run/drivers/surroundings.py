"""Makes the working folder and the confinement behave as the student's own machine did."""

import errno
import functools
import io
import os
import re
import sys

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401, UP035

BUILTINS = sys.modules.get("__builtin__") or sys.modules["builtins"]


class Wrapped:
    """Like the built-in that it stands for, and unlike a function, it never becomes a method."""

    def __init__(self, wrapper, old):
        # type: (Any, Any) -> None
        self.call = functools.partial(wrapper, old)

    def __call__(self, *arguments, **options):
        # type: (*Any, **Any) -> Any
        return self.call(*arguments, **options)


def wrap(module, name, wrapper):
    # type: (object, str, Any) -> None
    if hasattr(module, name):
        setattr(module, name, Wrapped(wrapper, getattr(module, name)))


def rename(old, source, target, **options):
    # type: (Any, Any, Any, **Any) -> None
    """The first Landlock lets nothing move between folders, as if they were on two disks."""
    try:
        old(source, target, **options)
    except OSError as error:
        if error.errno != errno.EXDEV or any(options.values()):
            raise
        shutil = __import__("shutil")
        is_folder = os.path.isdir(source)
        (shutil.copytree if is_folder else shutil.copyfile)(source, target)
        (shutil.rmtree if is_folder else os.remove)(source)


class Surroundings:
    """Is made once, before any hand-in can have taken its own copy of `open`."""

    def __init__(self):
        # type: () -> None
        self.puzzle, self.names = "", []  # type: str, list[str]
        self.on_redirect = lambda: None  # type: Callable[[], None]
        for module in (BUILTINS, io):
            wrap(module, "open", self.open)
        for name in ("exists", "isfile"):
            wrap(os.path, name, lambda old, path: old(path) or self.is_puzzle(path))
        for name in ("rename", "replace"):
            wrap(os, name, rename)
        vars(BUILTINS)["display"] = lambda *_values, **_options: None  # A notebook has it.

    def prepare(self, text):
        # type: (bytes) -> None
        """For a hand-in with this source."""
        if b"random" in text:
            __import__("random").seed(0)
        if b"multiprocessing" in text and hasattr(os, "fork") and sys.version_info >= (3, 14):
            # Its new way to start a process needs a socket. The student can still choose a way.
            default = __import__("multiprocessing").context._default_context
            default._default_context = default.get_context("fork")

    def ask(self, puzzle, on_redirect):
        # type: (str, Callable[[], None]) -> None
        """From now on `puzzle` is found in any folder, and with another extension."""
        stem = os.path.splitext(puzzle)[0]
        self.names = [name + ending for name in (puzzle, stem) for ending in ("", ".txt", ".text")]
        self.puzzle, self.on_redirect = os.path.abspath(puzzle), on_redirect

    def is_puzzle(self, path):
        # type: (object) -> bool
        return re.split(r"[/\\]", "%s" % (path,))[-1] in self.names  # noqa: UP031

    def open(self, old, *arguments, **options):
        # type: (Any, *Any, **Any) -> Any
        """Also makes do without a folder that only the student has, as for a log."""
        try:
            return old(*arguments, **options)
        except EnvironmentError as error:  # noqa: UP024 (this is Python 2 as well)
            reads = "r" in (arguments[1] if arguments[1:] else options.get("mode", "r"))
            if error.errno != errno.ENOENT or not arguments:
                raise
            if reads and not self.is_puzzle(arguments[0]):
                raise
        if reads:
            self.on_redirect()
        return old(self.puzzle if reads else os.devnull, *arguments[1:], **options)
