#include <stdio.h>
#include <stdlib.h>
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define HALF(a, b) (((a) + (b)) / 2)
typedef struct { int r, c; } Point;
static const int down[] = {0, 0, 1, 1}, across[] = {0, 1, 0, 1};

void cover(int **grid, Point from, Point to, Point hole)
{
    static int count = 0;
    if (to.r - from.r < 2) return;
    int label = ++count;
    Point mid = {HALF(from.r, to.r), HALF(from.c, to.c)};
    FOR(q, 4) {
        Point a = from, b = mid, taken;
        if (down[q]) a.r = mid.r, b.r = to.r;
        if (across[q]) a.c = mid.c, b.c = to.c;
        taken.r = mid.r - 1 + down[q];
        taken.c = mid.c - 1 + across[q];
        if (hole.r >= a.r && hole.r < b.r && hole.c >= a.c && hole.c < b.c) taken = hole;
        else grid[taken.r][taken.c] = label;
        cover(grid, a, b, taken);
    }
}

int main(void)
{
    int k;
    Point hole, origin = {0, 0};
    scanf("%d %d %d", &k, &hole.r, &hole.c);
    int n = 1 << k;
    int **grid = malloc(n * sizeof(int *));
    FOR(i, n) grid[i] = calloc(n, sizeof(int));
    Point end = {n, n};
    cover(grid, origin, end, hole);
    FOR(i, n) {
        FOR(j, n) printf("%d ", grid[i][j]);
        puts("");
    }
    return 0;
}
