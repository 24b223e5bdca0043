from collections import deque
from itertools import combinations_with_replacement as orders

N = int(input())
origin = []
for _ in range(N):
    origin.append(list(map(int, input().split())))


def squeeze(line):
    dq = deque(x for x in line if x)
    out = []
    while dq:
        a = dq.popleft()
        if dq and dq[0] == a:
            a += dq.popleft()
        out.append(a)
    while len(out) < N:
        out.append(0)
    return out


# 0:상 1:하 2:좌 3:우
def act(g, way):
    if way == 0:
        for c in range(N):
            new = squeeze([g[r][c] for r in range(N)])
            for r in range(N):
                g[r][c] = new[r]
    elif way == 1:
        for c in range(N):
            new = squeeze([g[r][c] for r in range(N - 1, -1, -1)])
            for r in range(N):
                g[N - 1 - r][c] = new[r]
    elif way == 2:
        for r in range(N):
            g[r] = squeeze(g[r])
    else:
        for r in range(N):
            g[r] = squeeze(g[r][::-1])[::-1]


def biggest(g):
    m = 0
    for row in g:
        if max(row) > m:
            m = max(row)
    return m


# 5번 움직이는 경우의 수
cases = list(orders(range(4), 5))
result = 0
for case in cases:
    g = [row[:] for row in origin]
    for way in case:
        act(g, way)
    result = max(result, biggest(g))

print(result)
