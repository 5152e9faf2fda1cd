tile = 0


def cover(tr, tc, dr, dc, size):
    global tile
    if size == 1:
        return
    tile += 1
    t = tile
    s = size // 2
    if dr < tr + s and dc < tc + s:
        cover(tr, tc, dr, dc, s)
    else:
        board[tr + s - 1][tc + s - 1] = t
        cover(tr, tc, tr + s - 1, tc + s - 1, s)
    if dr < tr + s and dc >= tc + s:
        cover(tr, tc + s, dr, dc, s)
    else:
        board[tr + s - 1][tc + s] = t
        cover(tr, tc + s, tr + s - 1, tc + s, s)
    if dr >= tr + s and dc < tc + s:
        cover(tr + s, tc, dr, dc, s)
    else:
        board[tr + s][tc + s - 1] = t
        cover(tr + s, tc, tr + s, tc + s - 1, s)
    if dr >= tr + s and dc >= tc + s:
        cover(tr + s, tc + s, dr, dc, s)
    else:
        board[tr + s][tc + s] = t
        cover(tr + s, tc + s, tr + s, tc + s, s)


k, row, col = map(int, input().split())
n = 2**k
board = [[0] * n for _ in range(n)]
cover(0, 0, row, col, n)
for line in board:
    print(*line)
