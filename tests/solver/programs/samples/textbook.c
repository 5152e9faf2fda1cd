#include <stdio.h>
#define N 32
int tile = 1; /* The next tile's number. */
int board[N][N];

void cover(int tr, int tc, int dr, int dc, int size)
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

int main(void)
{
    int k, row, col;
    scanf("%d %d %d", &k, &row, &col);
    int n = 1 << k;
    cover(0, 0, row, col, n);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) printf("%d ", board[i][j]);
        printf("\n");
    }
    return 0;
}
