"""What the source of a hand-in says about how to run it, as this Python's own parser reads it."""

import ast
import re

MYPY = False
if MYPY:
    from typing import Any, Optional  # noqa: F401

# A program with one of these may well run under Python 3 for a while, and then go wrong.
PYTHON2_NAMES = re.compile(
    r"\b(xrange|raw_input|basestring|execfile|unichr|has_key|iteritems|iterkeys|itervalues|maxint"
    r"|izip|imap|ifilter|__cmp__)\b"
)
# A program with one of these knows of both versions.
PORTABLE_NAMES = {"ImportError", "NameError", "version_info", "six"}
# Words for each search, without their punctuation.
SPELLINGS = {
    "bfs": "bfs|breadth(first(search)?)?",
    "dfs": "dfs|depthfirst(search)?",
    "ids": "ids?|idd?fs|iter(ative)?(deep(ening)?(search)?)?",
    "astar": r"a\*|astar(search)?",
}


def letters(name):
    # type: (str) -> str
    """`rush_hour` and `RushHour` are the same."""
    return re.sub("[-_ ]", "", name).lower()


def literal(node, constants):
    # type: (Any, dict[str, list[str]]) -> list[str]
    """The strings that `node` is, names or lists."""
    if isinstance(node, (ast.Tuple, ast.List, ast.Set)):
        return [word for item in node.elts for word in literal(item, constants)]
    if isinstance(node, (ast.Name, ast.Attribute)):
        return constants.get(node.id if isinstance(node, ast.Name) else node.attr, [])
    fields = vars(node) if type(node).__name__ in ("Constant", "Str") else {}
    value = fields.get("value", fields.get("s"))
    return [value] if isinstance(value, str) else []


def operands(node):
    # type: (Any) -> list[Any]
    """What `node` compares, looks up or matches a value with."""
    if isinstance(node, ast.Compare):
        return node.comparators + [node.left]
    if isinstance(node, ast.Dict):
        return node.keys
    return [node.value] if type(node).__name__ == "MatchValue" else []


class Source:
    """The files that the top level has used. They are parsed only if their text gives cause."""

    def __init__(self, files):
        # type: (list[bytes]) -> None
        self.files = files
        text = b"\n".join(files)
        self.text = text if isinstance(text, str) else text.decode("utf-8", "replace")

    def nodes(self):
        # type: () -> list[Any]
        return [node for file in self.files for node in ast.walk(ast.parse(file))]

    def is_python2(self):
        # type: () -> bool
        shebang = self.text.split("\n", 1)[0] if self.text.startswith("#!") else ""
        if "python2" in shebang or not PYTHON2_NAMES.search(self.text):
            return "python2" in shebang
        used, defined = set(), set()  # type: set[str], set[str]
        for node in self.nodes():
            if isinstance(node, ast.FunctionDef):
                defined.add(node.name)
            elif isinstance(node, (ast.Name, ast.Attribute)):
                name = node.id if isinstance(node, ast.Name) else node.attr
                (defined if isinstance(node.ctx, ast.Store) else used).add(name)
        only_cmp = "__cmp__" in defined and not defined & {"__eq__", "__lt__"}
        has_names = only_cmp or any(PYTHON2_NAMES.match(name) for name in used - defined)
        return has_names and not used & PORTABLE_NAMES

    def divides(self):
        # type: () -> bool
        may = re.search(r"(?m)^[^#\n]*(?<!/)/(?!/)", self.text)
        return bool(may) and any(isinstance(node, ast.Div) for node in self.nodes())

    def compared(self, function=None):
        # type: (Optional[str]) -> set[str]
        """The strings that `function`, or else anything, compares something with."""
        trees = [ast.parse(file) for file in self.files]
        settings = [it for tree in trees for it in tree.body if isinstance(it, ast.Assign)]
        constants = {getattr(it.targets[0], "id", ""): literal(it.value, {}) for it in settings}
        nodes = [node for tree in trees for node in ast.walk(tree)]
        if function is not None:
            own = [it for it in nodes if isinstance(it, ast.FunctionDef) and it.name == function]
            nodes = [node for it in own for node in ast.walk(it)]
        return {word for node in nodes for it in operands(node) for word in literal(it, constants)}

    def spellings(self, entry):
        # type: (str) -> dict[str, str]
        """For each search that the program tells by another word alone, that word.

        What the function `entry` compares with counts for more than what its helpers do.
        """
        quoted = set(re.findall(r"""['"]([\w *-]{2,30})(?=['"])""", self.text))
        words = [
            (search, word)
            for word in sorted(quoted, key=lambda word: (word in SPELLINGS, word))
            for search, pattern in SPELLINGS.items()
            if re.match("(" + pattern + ")$", letters(word))
        ]
        initials = re.findall(r"""\b(?:which|alg\w*|method) *== *['"]([biBI])['"]""", self.text)
        words[:0] = [("bfs" if word in "bB" else "ids", word) for word in initials]
        if all(search == word for search, word in words):
            return {}
        found = {}
        for compared in (self.compared(), self.compared(entry)):
            found.update({search: word for search, word in words if word in compared})
        return {search: word for search, word in found.items() if search != word}

    def other_word(self, entry, asked):
        # type: (str, str) -> Optional[str]
        """What `entry` may know IDS by, if it looks for BFS and just one other word."""
        compared = self.compared(entry)
        others = [word for word in compared if not re.match(SPELLINGS["bfs"], letters(word))]
        is_plain = asked == "ids" and len(compared) == 2 and len(others) == 1
        return others[0] if is_plain and asked not in compared else None
