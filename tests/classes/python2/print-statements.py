#! /usr/bin/env python
# Python 2 by its syntax: print statements, tabs among spaces, and a test call left in.
import Queue


def load_game(filename):
	f = open(filename)
	rows = int(f.readline().split()[0])
	game = [f.readline().split() for i in xrange(rows)]
	print "loaded", filename
	return game


def moves(game):
	for x in xrange(6):
		for y in xrange(6):
			v = game[x][y]
			if v == '0': continue
			n = v[0] == 't' and 3 or 2
			for d, (dx, dy) in enumerate([(-1, 0), (0, 1), (1, 0), (0, -1)]):
				i, j = x + n * dx, y + n * dy
				if 0 <= i < 6 and 0 <= j < 6 and game[i][j] == '0' and game[i - dx][j - dy] == v:
					new = map(list, game)
					new[x][y], new[i][j] = '0', v
					yield [[x, y], d], new


def bfs(game):
	q = Queue.Queue()
	q.put((game, []))
        seen = {`game`: 1}
	n = 0L
	while not q.empty():
		game, path = q.get()
		n += 1
		if game[2][5] == 'g':
			return path + [['exit']], n
		for m, new in moves(game):
			if not seen.has_key(`new`):
				seen[`new`] = 1
				q.put((new, path + [m]))


def dls((game, path), limit, count):
	count[0] += 1
	if game[2][5] == 'g':
		return path + [['exit']]
	if limit <> 0:
		for m, new in moves(game):
			result = dls((new, path + [m]), limit - 1, count)
			if result:
				return result


def RushHour(filein, which):
	game = load_game(filein)
	if which == 'bfs':
		return bfs(game)
	count = [0]
	for limit in xrange(1, 40):
		print "trying", limit
		result = dls((game, []), limit, count)
		if result:
			return result, count[0]


print RushHour('test2.text', 'bfs')
