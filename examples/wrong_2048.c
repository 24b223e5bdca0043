/* A solution to 12100 with one common mistake in it. Let the judge find it. */
#include <stdio.h>

typedef struct {
    int cell[20][20];
} Board;

static int n;

static Board rotated(const Board *board)
{
    Board next = {0};
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            next.cell[c][n - 1 - r] = board->cell[r][c];
    return next;
}

static Board moved_left(const Board *board)
{
    Board next = {0};
    for (int r = 0; r < n; r++)
        for (int c = 0, count = 0; c < n; c++) {
            const int tile = board->cell[r][c];
            if (count > 0 && next.cell[r][count - 1] == tile)
                next.cell[r][count - 1] *= 2;
            else if (tile != 0)
                next.cell[r][count++] = tile;
        }
    return next;
}

static int best_within(Board board, int moves)
{
    int best = 0;
    for (int i = 0; i < n * n; i++)
        if (board.cell[i / n][i % n] > best)
            best = board.cell[i / n][i % n];
    for (int turn = 0; turn < 4 && moves > 0; turn++, board = rotated(&board)) {
        const int found = best_within(moved_left(&board), moves - 1);
        if (found > best)
            best = found;
    }
    return best;
}

int main(void)
{
    Board board = {0};
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n * n; i++)
        if (scanf("%d", &board.cell[i / n][i % n]) != 1)
            return 1;
    printf("%d\n", best_within(board, 5));
    return 0;
}
