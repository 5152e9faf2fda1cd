import java.util.Scanner;

public class Search {
    private static final int EMPTY = -1;
    private final int[][] grid;
    private int next = 1;

    Search(int side, int row, int col) {
        grid = new int[side][side];
        for (int i = 0; i < side; i++)
            for (int j = 0; j < side; j++) grid[i][j] = EMPTY;
        grid[row][col] = 0;
    }

    private boolean isEmpty(int top, int left, int side) {
        for (int i = top; i < top + side; i++)
            for (int j = left; j < left + side; j++)
                if (grid[i][j] != EMPTY) return false;
        return true;
    }

    void cover(int side, int top, int left) {
        if (side == 1) return;
        int half = side / 2, label = next++;
        if (isEmpty(top, left, half)) grid[top + half - 1][left + half - 1] = label;
        if (isEmpty(top, left + half, half)) grid[top + half - 1][left + half] = label;
        if (isEmpty(top + half, left, half)) grid[top + half][left + half - 1] = label;
        if (isEmpty(top + half, left + half, half)) grid[top + half][left + half] = label;
        for (int q = 0; q < 4; q++) cover(half, top + q / 2 * half, left + q % 2 * half);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Search search = new Search(1 << in.nextInt(), in.nextInt(), in.nextInt());
        search.cover(search.grid.length, 0, 0);
        for (int[] line : search.grid) {
            for (int label : line) System.out.print(label + " ");
            System.out.println();
        }
    }
}
