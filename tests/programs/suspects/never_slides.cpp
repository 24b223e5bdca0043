#include <bits/stdc++.h>
using namespace std;

int board1[21][21];
int board2[21][21];

int main() {
  int n;
  cin >> n;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) cin >> board1[i][j];

  int mx = 0;
  // 4진법으로 방향 5개 정하기
  for (int tmp = 0; tmp < 1024; tmp++) {
    memcpy(board2, board1, sizeof(board1));
    int brute = tmp;
    for (int t = 0; t < 5; t++) {
      int dir = brute % 4;
      brute /= 4;
      for (int i = 0; i < n; i++) {
        vector<int> v;
        for (int j = 0; j < n; j++) {
          int x;
          if (dir == 0) x = board2[i][j];
          else if (dir == 1) x = board2[i][n-1-j];
          else if (dir == 2) x = board2[j][i];
          else x = board2[n-1-j][i];
          v.push_back(x);
        }
        int res[21] = {};
        int p = 0;
        for (int j = 0; j < (int)v.size(); j++) {
          if (j+1 < (int)v.size() && v[j] != 0 && v[j+1] != 0) {
            res[p++] = v[j] + v[j+1];
            j++;
          }
          else res[p++] = v[j];
        }
        for (int j = 0; j < n; j++) {
          if (dir == 0) board2[i][j] = res[j];
          else if (dir == 1) board2[i][n-1-j] = res[j];
          else if (dir == 2) board2[j][i] = res[j];
          else board2[n-1-j][i] = res[j];
        }
      }
    }
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) mx = max(mx, board2[i][j]);
  }
  cout << mx;
}
