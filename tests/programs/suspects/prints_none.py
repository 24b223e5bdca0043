# 2048 (Easy)
def hap(line):
    nums = [x for x in line if x]
    res = []
    while nums:
        x = nums.pop(0)
        if nums and nums[0] == x:
            x += nums.pop(0)
        res.append(x)
    return res + [0] * (N - len(res))

def L(b):
    return [hap(r) for r in b]

def R(b):
    return [hap(r[::-1])[::-1] for r in b]

def U(b):
    return [list(r) for r in zip(*L(zip(*b)))]

def D(b):
    return [list(r) for r in zip(*R(zip(*b)))]

def solution(b, k):
    global big
    big = max(big, max(map(max, b)))
    if k < 5:
        solution(L(b), k+1)
        solution(R(b), k+1)
        solution(U(b), k+1)
        solution(D(b), k+1)

N = int(input())
pan = []
for _ in range(N):
    pan.append(list(map(int, input().split())))
big = 0
print(solution(pan, 0))
