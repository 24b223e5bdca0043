import java.util.*;

public class Main {
	static class Mal {
		int r, c, dir;

		Mal(int r, int c, int dir) {
			this.r = r;
			this.c = c;
			this.dir = dir;
		}
	}

	static final int WHITE = 0, RED = 1, BLUE = 2;
	static int[] dr = { 0, 0, 0, -1, 1 };
	static int[] dc = { 0, 1, -1, 0, 0 };
	static int[] bandae = { 0, 2, 1, 4, 3 };
	static int N, K;
	static int[][] map;
	static Stack<Mal>[][] pan;
	static List<Mal> mals = new ArrayList<>();

	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		N = sc.nextInt();
		K = sc.nextInt();
		map = new int[N][N];
		pan = new Stack[N][N];
		for (int i = 0; i < N; i++) {
			for (int j = 0; j < N; j++) {
				map[i][j] = sc.nextInt();
				pan[i][j] = new Stack<>();
			}
		}
		for (int i = 0; i < K; i++) {
			int r = sc.nextInt();
			int c = sc.nextInt();
			int d = sc.nextInt();
			Mal m = new Mal(r, c, d);
			mals.add(m);
			pan[r][c].push(m);
		}
		System.out.println(simulation());
	}

	static int getColor(int r, int c) {
		if (r < 0 || c < 0 || r >= N || c >= N) return BLUE;
		return map[r][c];
	}

	static int simulation() {
		for (int t = 1; t <= 1000; t++) {
			for (Mal m : mals) {
				if (getColor(m.r + dr[m.dir], m.c + dc[m.dir]) == BLUE) m.dir = bandae[m.dir];
				int nr = m.r + dr[m.dir];
				int nc = m.c + dc[m.dir];
				if (getColor(nr, nc) == BLUE) continue;

				// 내 위에 있는 말 꺼내기
				Deque<Mal> dq = new ArrayDeque<>();
				while (true) {
					Mal top = pan[m.r][m.c].pop();
					dq.addLast(top);
					if (top == m) break;
				}
				while (!dq.isEmpty()) {
					Mal x = map[nr][nc] == RED ? dq.pollFirst() : dq.pollLast();
					x.r = nr;
					x.c = nc;
					pan[nr][nc].push(x);
				}
				if (pan[nr][nc].size() >= 4) return t;
			}
		}
		return -1;
	}
}
