"""The game with a bit mask for each vehicle. Bit 8 * row + col is a cell."""

INSIDE = sum(1 << (8 * r + c) for r in range(6) for c in range(6))


def read(path):
    masks = {"g": 0}
    with open(path) as f:
        for i, word in enumerate(f.read().split()[2:]):
            masks[word] = masks.get(word, 0) | 1 << (i // 6 * 8 + i % 6)
    return tuple(mask for word, mask in masks.items() if word != "0")


def done(state):
    return state[0] >> 21 & 1


def nexts(state):
    free = INSIDE - sum(state)
    out = []
    for i, m in enumerate(state):
        for d, n in ((1, m << 1), (3, m >> 1)) if m & m >> 1 else ((2, m << 8), (0, m >> 8)):
            if n & ~m & free:
                freed = list(divmod((m & ~n).bit_length() - 1, 8))
                out.append(([freed, d], (*state[:i], n, *state[i + 1 :])))
    return sorted(out)
