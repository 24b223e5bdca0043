/* A right solution to 17837, as a learner would write it. The tests edit mistakes into it. */
#include <stdio.h>

enum { EVERY_PIECE_ACTS = 1, SIZE = 13, PIECES = 10, TALLEST = 10 };

static const int dr[] = {0, 0, 0, -1, 1}, dc[] = {0, 1, -1, 0, 0}, back[] = {0, 2, 1, 4, 3};
static int n, k;
static int color[SIZE][SIZE], size[SIZE][SIZE], pile[SIZE][SIZE][TALLEST];
static int row[PIECES], col[PIECES], dir[PIECES];

static int blocked(int r, int c)
{
    return r < 1 || c < 1 || r > n || c > n || color[r][c] == 2;
}

static void reverse(int *from, int *to)
{
    for (to--; from < to; from++, to--) {
        const int kept = *from;
        *from = *to;
        *to = kept;
    }
}

static int act(int p)
{
    const int r = row[p], c = col[p];
    int h = 0, d = dir[p];
    while (pile[r][c][h] != p)
        h++;
    if (h > 0 && !EVERY_PIECE_ACTS)
        return 0;
    const int bounced = blocked(r + dr[d], c + dc[d]);
    if (bounced)
        dir[p] = d = back[d];
    const int nr = r + dr[d], nc = c + dc[d];
    if (blocked(nr, nc))
        return 0;
    const int base = size[nr][nc];
    for (int i = h; i < size[r][c]; i++) {
        const int q = pile[r][c][i];
        pile[nr][nc][size[nr][nc]++] = q;
        row[q] = nr;
        col[q] = nc;
    }
    size[r][c] = h;
    if (color[nr][nc] == 1)
        reverse(pile[nr][nc] + base, pile[nr][nc] + size[nr][nc]);
    return size[nr][nc] >= 4;
}

static int play(void)
{
    for (int turn = 1; turn <= 1000; turn++) {
        for (int p = 0; p < k; p++)
            if (act(p))
                return turn;
    }
    return -1;
}

int main(void)
{
    if (scanf("%d %d", &n, &k) != 2)
        return 1;
    for (int i = 0; i < n * n; i++)
        if (scanf("%d", &color[i / n + 1][i % n + 1]) != 1)
            return 1;
    for (int p = 0; p < k; p++) {
        if (scanf("%d %d %d", &row[p], &col[p], &dir[p]) != 3)
            return 1;
        pile[row[p]][col[p]][size[row[p]][col[p]]++] = p;
    }
    printf("%d\n", play());
    return 0;
}
