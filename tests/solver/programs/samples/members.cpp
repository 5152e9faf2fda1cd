#include <cmath>
#include <iostream>
#include <vector>
typedef long long ll;

class Floor {
    std::vector<std::vector<int>> cells;
    int used;

public:
    Floor(int n) : cells(n, std::vector<int>(n, 0)), used(0) {}
    void cover(int k, ll top, ll left, std::pair<int, int> hole);
    void show()
    {
        for (size_t i = 0; i < cells.size(); i++, std::cout << "\n")
            for (int label : cells[i]) std::cout << label << " ";
    }
};

void Floor::cover(int k, ll top, ll left, std::pair<int, int> hole)
{
    if (k == 0) return;
    int half = pow(2, k - 1), label = ++this->used;
    int where = (hole.first >= top + half) * 2 + (hole.second >= left + half);
    for (int q = 0; q < 4; ++q) {
        int r = top + half, c = left + half;
        switch (q) {
        case 0: r--;
        case 2: c--; break;
        case 1: r--; break;
        }
        if (q != where) cells[r][c] = label;
        cover(k - 1, top + q / 2 * half, left + q % 2 * half, q == where ? hole : std::make_pair(r, c));
    }
}

int main()
{
    int k, row, col;
    std::cin >> k >> row >> col;
    Floor *floor = new Floor(1 << k);
    floor->cover(k, 0, 0, {row, col});
    floor->show();
}
