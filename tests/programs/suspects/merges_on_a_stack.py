# 12100 2048(Easy) 골2
from itertools import product
from collections import deque

def squeeze(line):
    stack = []
    for num in line:
        if num == 0:
            continue
        if stack and stack[-1] == num:
            stack.append(stack.pop() * 2)
        else:
            stack.append(num)
    # 남는 칸 0으로 채움
    return stack + [0] * (N - len(stack))


def tilt(arr, how):
    new_arr = []
    if how == 'L':
        for row in arr:
            new_arr.append(squeeze(row))
    if how == 'R':
        for row in arr:
            new_arr.append(squeeze(row[::-1])[::-1])
    if how == 'U':
        for col in zip(*arr):
            new_arr.append(squeeze(col))
        new_arr = list(map(list, zip(*new_arr)))
    if how == 'D':
        for col in zip(*arr):
            new_arr.append(squeeze(col[::-1])[::-1])
        new_arr = list(map(list, zip(*new_arr)))
    return new_arr


N = int(input())
MAP = [list(map(int, input().split())) for _ in range(N)]
dap = []
cnt = 0

# 4^5 = 1024가지 -> 완탐 가능
for case in product('LRUD', repeat=5):
    now = MAP
    for c in case:
        now = tilt(now, c)
    dap.append(max(map(max, now)))

print(max(dap))
