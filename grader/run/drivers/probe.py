"""Prints this Python's version, its program, and the paths that it consists of."""

import os
import sys

if sys.hexversion >= 0x03000000:
    # The grader starts this with -S, since running .pth files can take longer than all the rest.
    import site

    vars(site)["addpackage"] = lambda *arguments: None
    site.main()
else:
    __import__("site")

prefixes = {sys.prefix, sys.exec_prefix, getattr(sys, "base_prefix", sys.prefix)}
paths = [os.path.join(prefix, part) for prefix in sorted(prefixes) for part in ("lib", "lib64")]
paths.append(os.path.join(sys.prefix, "pyvenv.cfg"))
# The rest of sys.path may be the instructor's own projects, installed for editing.
paths += [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
if sys.hexversion >= 0x02070000:
    version = ".".join(map(str, sys.version_info[:2]))
    sys.stdout.write("\n".join([version, sys.executable] + paths) + "\n")
