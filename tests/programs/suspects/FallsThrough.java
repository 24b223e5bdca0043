import java.util.ArrayList;
import java.util.Scanner;

public class Main {
    static int n, k;
    static int[][] map;
    static int[][] info; // 행, 열, 방향
    static ArrayList<Integer>[][] list;
    static int[][] dir = {{0, 0}, {0, 1}, {0, -1}, {-1, 0}, {1, 0}};
    static boolean finish;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        n = sc.nextInt();
        k = sc.nextInt();
        map = new int[n + 1][n + 1];
        list = new ArrayList[n + 1][n + 1];
        info = new int[k + 1][3];
        for (int i = 1; i <= n; i++) {
            for (int j = 1; j <= n; j++) {
                map[i][j] = sc.nextInt();
                list[i][j] = new ArrayList<>();
            }
        }
        for (int i = 1; i <= k; i++) {
            for (int j = 0; j < 3; j++) info[i][j] = sc.nextInt();
            list[info[i][0]][info[i][1]].add(i);
        }

        int ans = 0;
        while (!finish && ans < 1000) {
            ans++;
            for (int i = 1; i <= k && !finish; i++) {
                simul(i, false);
            }
        }
        System.out.println(finish ? ans : -1);
    }

    static void simul(int num, boolean again) {
        int r = info[num][0];
        int c = info[num][1];
        int nr = r + dir[info[num][2]][0];
        int nc = c + dir[info[num][2]][1];

        if (nr < 1 || nc < 1 || nr > n || nc > n || map[nr][nc] == 2) {
            if (!again) {
                changeDir(num);
                simul(num, true);
            }
            return;
        }
        int floor = list[r][c].indexOf(num);
        if (map[nr][nc] == 0) goWhite(list[r][c], floor, nr, nc);
        else goRed(list[r][c], floor, nr, nc);

        if (list[nr][nc].size() >= 4) finish = true;
    }

    static void goWhite(ArrayList<Integer> here, int floor, int nr, int nc) {
        for (int i = floor; i < here.size(); i++) {
            int m = here.get(i);
            list[nr][nc].add(m);
            info[m][0] = nr;
            info[m][1] = nc;
        }
        // 원래 칸 정리
        for (int i = floor; i < here.size(); i++) {
            here.remove(i);
        }
    }

    static void goRed(ArrayList<Integer> here, int floor, int nr, int nc) {
        for (int i = here.size() - 1; i >= floor; i--) {
            int m = here.remove(i);
            list[nr][nc].add(m);
            info[m][0] = nr;
            info[m][1] = nc;
        }
    }

    static void changeDir(int num) {
        switch (info[num][2]) {
            case 1:
                info[num][2] = 2;
                break;
            case 2:
                info[num][2] = 1;
                break;
            case 3:
                info[num][2] = 4;
            case 4:
                info[num][2] = 3;
                break;
        }
    }
}
