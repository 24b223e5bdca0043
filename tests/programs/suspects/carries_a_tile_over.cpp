#include <iostream>
#include <algorithm>
using namespace std;

int N, ret;

struct PAN {
    int m[25][25];

    void spin() {
        int t[25][25] = {};
        for (int y = 0; y < N; ++y)
            for (int x = 0; x < N; ++x)
                t[x][N - 1 - y] = m[y][x];
        for (int y = 0; y < N; ++y)
            for (int x = 0; x < N; ++x)
                m[y][x] = t[y][x];
    }

    int top() {
        int v = 0;
        for (int y = 0; y < N; ++y)
            for (int x = 0; x < N; ++x)
                v = max(v, m[y][x]);
        return v;
    }

    // 위로 올리기
    void olim() {
        int t[25][25] = {};
        int hold = 0;
        for (int x = 0; x < N; ++x) {
            int pos = 0;
            for (int y = 0; y < N; ++y) {
                if (m[y][x] == 0) continue;
                if (hold == 0) {
                    hold = m[y][x];
                } else if (hold == m[y][x]) {
                    t[pos++][x] = hold * 2;
                    hold = 0;
                } else {
                    t[pos++][x] = hold;
                    hold = m[y][x];
                }
            }
            if (hold != 0) t[pos][x] = hold;
        }
        for (int y = 0; y < N; ++y)
            for (int x = 0; x < N; ++x)
                m[y][x] = t[y][x];
    }
};

void dfs(PAN cur, int count) {
    if (count == 5) {
        ret = max(ret, cur.top());
        return;
    }
    for (int dir = 0; dir < 4; ++dir) {
        PAN nx = cur;
        nx.olim();
        dfs(nx, count + 1);
        cur.spin();
    }
}

int main() {
    PAN p = {};
    cin >> N;
    for (int y = 0; y < N; ++y)
        for (int x = 0; x < N; ++x)
            cin >> p.m[y][x];
    dfs(p, 1);
    cout << ret << endl;
    return 0;
}
