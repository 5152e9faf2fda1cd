#include <iostream>
#include <vector>
using namespace std;
vector<vector<int>> board;

void cover(int tr, int tc, int dr, int dc, int size, int &tile)
{
    if (size == 1) return;
    int t = tile++;
    int s = size / 2;
    if (dr < tr + s && dc < tc + s)
        cover(tr, tc, dr, dc, s, tile);
    else {
        board[tr + s - 1][tc + s - 1] = t;
        cover(tr, tc, tr + s - 1, tc + s - 1, s, tile);
    }
    if (dr < tr + s && dc >= tc + s)
        cover(tr, tc + s, dr, dc, s, tile);
    else {
        board[tr + s - 1][tc + s] = t;
        cover(tr, tc + s, tr + s - 1, tc + s, s, tile);
    }
    if (dr >= tr + s && dc < tc + s)
        cover(tr + s, tc, dr, dc, s, tile);
    else {
        board[tr + s][tc + s - 1] = t;
        cover(tr + s, tc, tr + s, tc + s - 1, s, tile);
    }
    if (dr >= tr + s && dc >= tc + s)
        cover(tr + s, tc + s, dr, dc, s, tile);
    else {
        board[tr + s][tc + s] = t;
        cover(tr + s, tc + s, tr + s, tc + s, s, tile);
    }
}

int main()
{
    int k, row, col, tile = 1;
    cin >> k >> row >> col;
    int n = 1 << k;
    board.assign(n, vector<int>(n, 0));
    cover(0, 0, row, col, n, tile);
    for (auto &line : board) {
        for (int label : line) cout << label << ' ';
        cout << endl;
    }
}
