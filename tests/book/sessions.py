"""Runs the book's Python sessions as doctests, with a program's functions loaded.

Usage: python3 sessions.py PROGRAM SESSIONS
"""

import doctest
import runpy
import sys

program, sessions = sys.argv[1:]
failed, tried = doctest.testfile(sessions, module_relative=False, globs=runpy.run_path(program))
sys.exit(1 if failed or not tried else 0)
