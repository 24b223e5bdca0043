#include <cstdio>
#include <stack>
#include <queue>
using namespace std;

int N, K, ans = -1;
int saek[16][16];
stack<int> st[16][16];
int R[11], C[11], D[11];
int dr[5] = { 0,0,0,-1,1 };
int dc[5] = { 0,1,-1,0,0 };

void put(int id, int r, int c) {
	st[r][c].push(id);
	R[id] = r;
	C[id] = c;
}

// 흰색 : 스택 -> 스택
void hayan(int id, int nr, int nc) {
	stack<int> tmp;
	int r = R[id], c = C[id];
	while (1) {
		int t = st[r][c].top(); st[r][c].pop();
		tmp.push(t);
		if (t == id) break;
	}
	while (!tmp.empty()) {
		put(tmp.top(), nr, nc);
		tmp.pop();
	}
}

// 빨간색 : 스택 -> 큐
void ppalgan(int id, int nr, int nc) {
	queue<int> tmp;
	int r = R[id], c = C[id];
	while (1) {
		int t = st[r][c].top(); st[r][c].pop();
		tmp.push(t);
		if (t == id) break;
	}
	while (!tmp.empty()) {
		put(tmp.front(), nr, nc);
		tmp.pop();
	}
}

void paran(int id) {
	D[id] = (D[id] & 1) ? D[id] + 1 : D[id] - 1;
	int nr = R[id] + dr[D[id]];
	int nc = C[id] + dc[D[id]];
	if (saek[nr][nc] == 0) hayan(id, nr, nc);
	else if (saek[nr][nc] == 1) ppalgan(id, nr, nc);
}

bool run() {
	for (int id = 1; id <= K; id++) {
		int nr = R[id] + dr[D[id]];
		int nc = C[id] + dc[D[id]];
		if (saek[nr][nc] == 0) {
			hayan(id, nr, nc);
			if (st[nr][nc].size() >= 4) return true;
		}
		else if (saek[nr][nc] == 1) {
			ppalgan(id, nr, nc);
			if (st[nr][nc].size() >= 4) return true;
		}
		else {
			paran(id);
		}
	}
	return false;
}

int main() {
	scanf("%d %d", &N, &K);
	for (int i = 0; i < N; i++) {
		saek[0][i] = saek[N + 1][i] = 2;
		saek[i][0] = saek[i][N + 1] = 2;
	}
	for (int i = 1; i <= N; i++)
		for (int j = 1; j <= N; j++)
			scanf("%d", &saek[i][j]);
	for (int i = 1; i <= K; i++) {
		int r, c;
		scanf("%d %d %d", &r, &c, &D[i]);
		put(i, r, c);
	}
	for (int t = 1; t <= 1000; t++) {
		if (run()) {
			ans = t;
			break;
		}
	}
	printf("%d\n", ans);
	return 0;
}
