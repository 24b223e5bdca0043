/* A right solution to 12100, as a learner would write it. The tests edit mistakes into it. */
#include <stdio.h>
#include <string.h>

enum { MOVES = 5, SIZE = 20 };
enum { UP, DOWN, LEFT, RIGHT };

static int n, best;
static int board[SIZE][SIZE];

static int *at(int d, int line, int i)
{
    if (d == DOWN || d == RIGHT)
        i = n - 1 - i;
    return d == UP || d == DOWN ? &board[i][line] : &board[line][i];
}

static void push_line(int d, int line)
{
    int tiles[32] = {0}, count = 0, length = n;
    for (int i = 0; i < length; i++) {
        if (*at(d, line, i) != 0)
            tiles[count++] = *at(d, line, i);
        *at(d, line, i) = 0;
    }
    for (int i = 0; i + 1 < count; i++)
        if (tiles[i] == tiles[i + 1]) {
            tiles[i] *= 2;
            tiles[i + 1] = 0;
            i++;
        }
    for (int i = 0, out = 0; i < count; i++)
        if (tiles[i] != 0)
            *at(d, line, out++) = tiles[i];
}

static int largest(void)
{
    int found = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            found = board[r][c] > found ? board[r][c] : found;
    return found;
}

static void search(int depth, int last)
{
    const int now = largest();
    if (now > best)
        best = now;
    if (depth == MOVES || now << (MOVES - depth) <= best)
        return;
    int saved[SIZE][SIZE];
    const size_t bytes = (size_t)n * sizeof board[0];
    memcpy(saved, board, bytes);
    for (int d = 0; d < 4; d++) {
        for (int line = 0; line < n; line++)
            push_line(d, line);
        if (memcmp(saved, board, bytes) != 0)
            search(depth + 1, d);
        memcpy(board, saved, bytes);
    }
    (void)last;
}

int main(void)
{
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n * n; i++)
        if (scanf("%d", &board[i / n][i % n]) != 1)
            return 1;
    search(0, -1);
    printf("%d\n", best);
    return 0;
}
