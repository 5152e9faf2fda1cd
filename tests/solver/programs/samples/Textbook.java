import java.util.Scanner;
public class Textbook {
    static int tile = 1;
    static int[][] board;

    static void cover(int tr, int tc, int dr, int dc, int size)
    {
        if (size == 1) return;
        int t = tile++;
        int s = size / 2;
        if (dr < tr + s && dc < tc + s)
            cover(tr, tc, dr, dc, s);
        else {
            board[tr + s - 1][tc + s - 1] = t;
            cover(tr, tc, tr + s - 1, tc + s - 1, s);
        }
        if (dr < tr + s && dc >= tc + s)
            cover(tr, tc + s, dr, dc, s);
        else {
            board[tr + s - 1][tc + s] = t;
            cover(tr, tc + s, tr + s - 1, tc + s, s);
        }
        if (dr >= tr + s && dc < tc + s)
            cover(tr + s, tc, dr, dc, s);
        else {
            board[tr + s][tc + s - 1] = t;
            cover(tr + s, tc, tr + s, tc + s - 1, s);
        }
        if (dr >= tr + s && dc >= tc + s)
            cover(tr + s, tc + s, dr, dc, s);
        else {
            board[tr + s][tc + s] = t;
            cover(tr + s, tc + s, tr + s, tc + s, s);
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = 1 << in.nextInt(), row = in.nextInt(), col = in.nextInt();
        board = new int[n][n];
        cover(0, 0, row, col, n);
        for (int[] line : board) {
            for (int label : line) System.out.print(label + " ");
            System.out.println();
        }
    }
}
