// A right solution to 12100.
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

class Main {
    static int n;

    static int[][] push(int[][] board, int d) {
        int[][] next = new int[n][n];
        for (int line = 0; line < n; line++) {
            List<Integer> tiles = new ArrayList<>();
            for (int i = 0; i < n; i++) {
                int place = d % 2 == 0 ? i : n - 1 - i;
                int tile = d < 2 ? board[line][place] : board[place][line];
                if (tile != 0) tiles.add(tile);
            }
            for (int i = 0, out = 0; i < tiles.size(); i++) {
                boolean merges = i + 1 < tiles.size() && tiles.get(i).equals(tiles.get(i + 1));
                next[line][out++] = merges ? 2 * tiles.get(i++) : tiles.get(i);
            }
        }
        return next;
    }

    static int best(int[][] board, int moves) {
        int found = 0;
        for (int[] row : board) for (int tile : row) found = Math.max(found, tile);
        for (int d = 0; d < 4 && moves > 0; d++) found = Math.max(found, best(push(board, d), moves - 1));
        return found;
    }

    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int[][] board = new int[n][n];
        for (int i = 0; i < n * n; i++) board[i / n][i % n] = in.nextInt();
        System.out.println(best(board, 5));
    }
}
