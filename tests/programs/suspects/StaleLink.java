import java.io.*;
import java.util.*;

/*
 * 17837 새로운 게임2
 * 말을 연결리스트처럼 관리
 */
public class Main {
	static class Node {
		int r, c, d, num;
		Node up, down;
	}

	static int N, K, res = -1;
	static int map[][];
	static Node top[][];
	static int height[][];
	static Node horse[];
	static int dir[][] = {{0,0},{0,1},{0,-1},{-1,0},{1,0}};
	static StreamTokenizer tk;

	static int ni() throws IOException {
		tk.nextToken();
		return (int) tk.nval;
	}

	public static void main(String[] args) throws IOException {
		tk = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
		N = ni(); K = ni();
		map = new int[N+1][N+1];
		top = new Node[N+1][N+1];
		height = new int[N+1][N+1];
		horse = new Node[K+1];
		for(int i=1;i<=N;i++) for(int j=1;j<=N;j++) map[i][j] = ni();
		for(int i=1;i<=K;i++) {
			horse[i] = new Node();
			horse[i].num = i;
			int r = ni(), c = ni();
			horse[i].d = ni();
			put(horse[i], r, c);
		}

		outer:
		for(int t=1;t<=1000;t++) {
			for(int i=1;i<=K;i++) {
				Node h = horse[i];
				int nr = h.r + dir[h.d][0];
				int nc = h.c + dir[h.d][1];
				if(isBlue(nr,nc)) {
					h.d = h.d==1 ? 2 : h.d==2 ? 1 : h.d==3 ? 4 : 3;
					nr = h.r + dir[h.d][0];
					nc = h.c + dir[h.d][1];
				}
				if(isBlue(nr,nc)) continue;

				//같이 갈 말 모으기
				Node group[] = new Node[K];
				int size = 0;
				for(Node p=h; p!=null; p=p.up) group[size++] = p;

				top[h.r][h.c] = h.down;
				height[h.r][h.c] -= size;

				if(map[nr][nc]==0) {
					for(int j=0;j<size;j++) put(group[j], nr, nc);
				}else {
					for(int j=size-1;j>=0;j--) put(group[j], nr, nc);
				}

				if(height[nr][nc]>=4) {
					res = t;
					break outer;
				}
			}
		}
		System.out.println(res);
	}

	//(r,c) 맨 위에 올리기
	static void put(Node p, int r, int c) {
		p.r = r;
		p.c = c;
		p.up = null;
		p.down = top[r][c];
		if(top[r][c]!=null) top[r][c].up = p;
		top[r][c] = p;
		height[r][c]++;
	}

	static boolean isBlue(int r, int c) {
		if(r<1||r>N||c<1||c>N) return true;
		return map[r][c]==2;
	}
}
