import sys
from collections import defaultdict
read = sys.stdin.readline

DIR = {1: (-1, 0), 2: (1, 0), 3: (0, -1), 4: (0, 1)}
REV = {1: 2, 2: 1, 3: 4, 4: 3}

N, K = map(int, read().split())
tile = {}
for r in range(1, N + 1):
    for c, v in enumerate(read().split(), 1):
        tile[(r, c)] = int(v)

where = {}  # 말 번호 -> 위치
look = {}  # 말 번호 -> 방향
tower = defaultdict(list)
for no in range(1, K + 1):
    r, c, d = map(int, read().split())
    where[no] = (r, c)
    look[no] = d
    tower[(r, c)].append(no)


def ap(no):
    r, c = where[no]
    a, b = DIR[look[no]]
    return (r + a, c + b)


for t in range(1, 1001):
    for no in range(1, K + 1):
        if tower[where[no]][0] != no:
            continue
        if tile.get(ap(no), 2) == 2:
            look[no] = REV[look[no]]
        to = ap(no)
        if tile.get(to, 2) == 0:
            group = tower.pop(where[no])
        elif tile.get(to, 2) == 1:
            group = tower.pop(where[no])[::-1]
        else:
            continue
        tower[to] += group
        for g in group:
            where[g] = to
        if len(tower[to]) > 3:
            print(t)
            sys.exit(0)
print(-1)
