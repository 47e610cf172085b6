# Python 2 only by what it does: xrange, has_key, whole-number division, and map as a list.


def neighbours(cells):
    result = []
    for i in xrange(36):
        name = cells[i]
        if name == "0":
            continue
        own = filter(lambda k: cells[k] == name, range(36))
        step = own[1] - own[0]
        if i == own[0]:
            to, direction = own[-1] + step, {1: 1, 6: 2}[step]
        elif i == own[-1]:
            to, direction = own[0] - step, {1: 3, 6: 0}[step]
        else:
            continue
        if to in xrange(36) and (step == 6 or to / 6 == i / 6) and cells[to] == "0":
            swap = {i: "0", to: name}
            result.append(([[i / 6, i % 6], direction], tuple(swap.get(k, cells[k]) for k in range(36))))
    return result


def walk(cells, depth, limit, seen, tally):
    if seen.has_key(cells) and seen[cells] <= depth:
        return None
    seen[cells] = depth
    tally.append(cells)
    if cells[17] == "g":
        return [[u"exit"]]
    for move, after in neighbours(cells) * (depth < limit):
        rest = walk(after, depth + 1, limit, seen, tally)
        if rest:
            return [move] + rest


def RushHour(filein, which, maxLimit):
    start = tuple(open(filein).read().split()[2:])
    tally = []
    if which == "ids":
        for limit in range(maxLimit):
            path = walk(start, 0, limit, {}, tally)
            if path:
                return path, len(tally)
    order, ways = [start], {start: []}
    for index, cells in enumerate(order):
        if cells[17] == "g":
            return ways[cells] + [["exit"]], index + 1
        for move, after in neighbours(cells):
            if after not in ways:
                ways[after] = ways[cells] + [move]
                order.append(after)
