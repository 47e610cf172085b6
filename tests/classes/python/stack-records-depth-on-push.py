"""bfs counts expansions and tests on removal. ids is a stack with a table of depths."""

import sys
from collections import deque

from traffic import Problem


def bfs(p):
    expanded = 0
    routes = {p.initial: []}
    line = deque(routes)
    while line:
        s = line.popleft()
        if p.is_goal(s):
            return routes[s] + [("exit",)], expanded
        expanded += 1
        for a in p.actions(s):
            t = p.result(s, a)
            if t not in routes:
                routes[t] = routes[s] + [a]
                line.append(t)
    return None, expanded


def ids(p, top):
    n = 0
    for bound in range(top + 1):
        depth = {p.initial: 0}
        stack = [(p.initial, [])]
        while stack:
            s, route = stack.pop()
            n += 1
            if p.is_goal(s):
                return [*route, ("exit",)], n
            if len(route) < bound:
                for a in reversed(p.actions(s)):
                    t = p.result(s, a)
                    if depth.get(t, sys.maxsize) > len(route) + 1:
                        depth[t] = len(route) + 1
                        stack.append((t, [*route, a]))
    return None, n


def RushHour(filein, which, maxLimit):
    return bfs(Problem(filein)) if which == "bfs" else ids(Problem(filein), maxLimit)


if __name__ == "__main__":
    print(RushHour(sys.argv[1], sys.argv[2], int(input("limit? "))))
