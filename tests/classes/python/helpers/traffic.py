"""The game as a problem, with a state of one offset for each vehicle."""

from collections import defaultdict, namedtuple

Lane = namedtuple("Lane", "cells length forward back")


class Problem:
    def __init__(self, filename):
        with open(filename) as f:
            grid = [line.split() for line in f][1:]
        where = defaultdict(list)
        for r, row in enumerate(grid):
            for c, name in enumerate(row):
                where[name].append((r, c))
        del where["0"]
        self.lanes, offsets = [], []
        for name in sorted(where, key=lambda n: n != "g"):
            (r, c), size = where[name][0], len(where[name])
            if where[name][1][0] == r:
                self.lanes.append(Lane([(r, k) for k in range(len(grid[0]))], size, 1, 3))
                offsets.append(c)
            else:
                self.lanes.append(Lane([(k, c) for k in range(len(grid))], size, 2, 0))
                offsets.append(r)
        self.initial = tuple(offsets)

    def is_goal(self, state):
        return state[0] + self.lanes[0].length == len(self.lanes[0].cells)

    def actions(self, state):
        placed = list(zip(self.lanes, state))
        full = {cell for lane, at in placed for cell in lane.cells[at : at + lane.length]}
        found = []
        for lane, at in placed:
            end = at + lane.length
            if end < len(lane.cells) and lane.cells[end] not in full:
                found.append((lane.cells[at], lane.forward))
            if at > 0 and lane.cells[at - 1] not in full:
                found.append((lane.cells[end - 1], lane.back))
        return sorted(found)

    def result(self, state, action):
        cell, direction = action
        return tuple(
            at + (1 if direction == lane.forward else -1)
            if cell in lane.cells[at : at + lane.length]
            else at
            for lane, at in zip(self.lanes, state)
        )
