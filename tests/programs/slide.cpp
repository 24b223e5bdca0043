// A right solution to 12100.
#include <bits/stdc++.h>
using namespace std;
using Board = vector<vector<int>>;

static Board turned_and_pushed(const Board &board, int d)
{
    const size_t n = board.size();
    Board next(n, vector<int>(n));
    for (size_t line = 0; line < n; line++) {
        size_t out = 0;
        int held = 0;
        for (size_t i = 0; i < n; i++) {
            const size_t place = d % 2 ? n - 1 - i : i;
            const int tile = d < 2 ? board[line][place] : board[place][line];
            if (tile != 0 && tile == held) {
                next[line][out - 1] *= 2;
                held = 0;
            } else if (tile != 0) {
                next[line][out++] = held = tile;
            }
        }
    }
    return next;
}

static int best_within(const Board &board, int moves)
{
    int best = 0;
    for (const auto &row : board)
        best = max(best, *max_element(row.begin(), row.end()));
    for (int d = 0; d < 4 && moves > 0; d++)
        best = max(best, best_within(turned_and_pushed(board, d), moves - 1));
    return best;
}

int main()
{
    size_t n = 0;
    cin >> n;
    Board board(n, vector<int>(n));
    for (auto &row : board)
        for (int &tile : row)
            cin >> tile;
    cout << best_within(board, 5) << '\n';
}
