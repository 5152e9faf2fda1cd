/* The plain recursion that the ratios are measured against.
   textbook K ROW COL        prints the board, one printf a square
   textbook K ROW COL time   prints the seconds taken to allocate and fill it */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int *board, side, tile;

static void cover(int tr, int tc, int dr, int dc, int size) {
    if (size == 1) return;
    int t = ++tile, s = size / 2, r = tr + s, c = tc + s;
    if (dr < r && dc < c) cover(tr, tc, dr, dc, s);
    else board[(r - 1) * side + c - 1] = t, cover(tr, tc, r - 1, c - 1, s);
    if (dr < r && dc >= c) cover(tr, c, dr, dc, s);
    else board[(r - 1) * side + c] = t, cover(tr, c, r - 1, c, s);
    if (dr >= r && dc < c) cover(r, tc, dr, dc, s);
    else board[r * side + c - 1] = t, cover(r, tc, r, c - 1, s);
    if (dr >= r && dc >= c) cover(r, c, dr, dc, s);
    else board[r * side + c] = t, cover(r, c, r, c, s);
}

int main(int argc, char **argv) {
    struct timespec start, end;
    int row = atoi(argv[2]), col = atoi(argv[3]);
    side = 1 << atoi(argv[1]);
    clock_gettime(CLOCK_MONOTONIC, &start);
    board = calloc((size_t)side * side, sizeof *board);
    board[row * side + col] = -1;
    cover(0, 0, row, col, side);
    clock_gettime(CLOCK_MONOTONIC, &end);
    if (argc > 4) {
        printf("%.9f\n", end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9);
        return 0;
    }
    int width = tile < 10 ? 2 : snprintf(NULL, 0, "%d", tile);
    for (int i = 0; i < side; i++) {
        for (int j = 0; j < side; j++) printf("%*d ", width, board[i * side + j]);
        putchar('\n');
    }
    return 0;
}
