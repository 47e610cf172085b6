# Python 3 runs this without an error, but its rows come out as 2.8333 and the like.


def steps(state):
    for here, car in enumerate(state):
        size = state.count(car)
        for way, jump in enumerate((-6, 1, 6, -1)):
            there = here + jump * size
            if car == "0" or not 0 <= there < 36 or state[there] != "0":
                continue
            if abs(jump) == 1 and not 0 <= here % 6 + jump * size < 6:
                continue
            if state[there - jump] == car:
                changed = state[:]
                changed[here], changed[there] = changed[there], changed[here]
                yield [[here / 6, here % 6], way], changed


def RushHour(filein, which, maxLimit):
    start = open(filein).read().split()[2:]
    total = 0
    for limit in range(maxLimit) if which == "ids" else [maxLimit]:
        agenda, known = [([start], [])], [start]
        while agenda:
            states, path = agenda.pop(0)
            total += 1
            if states[-1][17] == "g":
                return path + [["exit"]], total
            if len(path) == limit:
                continue
            old = states if which == "ids" else known
            new = [(states + [s], path + [m]) for m, s in steps(states[-1]) if s not in old]
            if which == "ids":
                agenda = new + agenda
            else:
                agenda += new
                known += [node[0][-1] for node in new]
