"""A right solution to 12100, without any pruning."""
import sys

MOVES = 5


def push(row):
    tiles = [tile for tile in row if tile]
    pushed = []
    while tiles:
        tile = tiles.pop()
        pushed.append(tile + tiles.pop() if tiles and tiles[-1] == tile else tile)
    return pushed + [0] * (len(row) - len(pushed))


def best(board, moves):
    if moves == 0:
        return max(map(max, board))
    views = (board, list(zip(*board)))
    return max(
        best([push(row[::way]) for row in view], moves - 1) for view in views for way in (1, -1)
    )


n = int(sys.stdin.readline())
print(best([list(map(int, sys.stdin.readline().split())) for _ in range(n)], MOVES))
