"""Prints this Python's major version, its program, and the paths that it consists of."""

import os
import sys

prefixes = {sys.prefix, sys.exec_prefix, getattr(sys, "base_prefix", sys.prefix)}
paths = [os.path.join(prefix, part) for prefix in sorted(prefixes) for part in ("lib", "lib64")]
paths.append(os.path.join(sys.prefix, "pyvenv.cfg"))
# The rest of sys.path may be the instructor's own projects, installed for editing.
paths += [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
if sys.version_info >= (2, 7):
    sys.stdout.write("\n".join([str(sys.version_info[0]), sys.executable] + paths) + "\n")
