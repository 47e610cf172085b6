"""Both searches make all of a node's children, count them, and then look for a goal among them."""

from operators import successors


def first_goal(nodes):
    return next(([*path, ["exit"]] for board, path in nodes if board[2][5] == "g"), None)


def sweep(root):
    pending, boards = [root], [root[0]]
    batch = [root]
    while not first_goal(batch):
        board, path = pending.pop(0)
        batch = [(new, [*path, move]) for move, new in successors(board) if new not in boards]
        boards += [new for new, _ in batch]
        pending += batch
    return first_goal(batch), len(boards)


def probe(root, maxLimit):
    created = 0
    for limit in range(1, maxLimit):
        pending, batch, depths = [root], [root], {repr(root[0]): 0}
        created += 1
        while pending and not first_goal(batch):
            board, path = pending.pop()
            batch = [
                (new, [*path, move])
                for move, new in (successors(board) if len(path) < limit else [])
                if depths.get(repr(new), limit + 1) > len(path) + 1
            ]
            depths.update((repr(new), len(path) + 1) for new, _ in batch)
            created += len(batch)
            pending += reversed(batch)
        if first_goal(batch):
            return first_goal(batch), created


def RushHour(filein, which, maxLimit):
    with open(filein) as f:
        root = ([row.split() for row in f.read().strip().split("\n")[1:]], [])
    return sweep(root) if which == "bfs" else probe(root, maxLimit)
