import sys

DI = (0, 0, -1, 1)
DJ = (1, -1, 0, 0)


def find(num):
    for i in range(1, N + 1):
        for j in range(1, N + 1):
            if info[i][j] and info[i][j][0][0] == num:
                return i, j
    return None


def get_order():
    lst = []
    for row in info:
        for cell in row:
            if cell:
                lst.append(cell[0][0])
    lst.sort()  # 번호 순서대로
    return lst


def one_turn():
    for num in get_order():
        res = find(num)
        if res is None:
            continue
        ci, cj = res
        dr = info[ci][cj][0][1]
        ni, nj = ci + DI[dr], cj + DJ[dr]

        # [1] 파란색
        if MAP[ni][nj] == 2:
            dr = [1, 0, 3, 2][dr]
            info[ci][cj][0][1] = dr
            ni, nj = ci + DI[dr], cj + DJ[dr]

        # [2] 흰색
        if MAP[ni][nj] == 0:
            info[ni][nj] += info[ci][cj]
            info[ci][cj] = []
        # [3] 빨간색
        elif MAP[ni][nj] == 1:
            info[ni][nj] += info[ci][cj][::-1]
            info[ci][cj] = []

        if len(info[ni][nj]) >= 4:
            return 1
    return 0


N, K = map(int, sys.stdin.readline().split())
MAP = [[2] * (N + 2)]
for _ in range(N):
    MAP.append([2] + list(map(int, sys.stdin.readline().split())) + [2])
MAP.append([2] * (N + 2))

info = [[[] for _ in range(N + 2)] for _ in range(N + 2)]
for idx in range(K):
    si, sj, sd = map(int, sys.stdin.readline().split())
    info[si][sj].append([idx, sd - 1])

ans = -1
for T in range(1, 1001):
    if one_turn():
        ans = T
        break
print(ans)
