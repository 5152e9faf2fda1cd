def solve(n, hole):
    board = [[0 for _ in range(n)] for _ in range(n)]
    count = 0

    def cover(corner, size, hole):
        """Cover one sub-board."""
        nonlocal count
        if size < 2:
            return
        count += 1
        label, half = count, int(size / 2)
        top, left = corner
        for down, across in [(0, 0), (0, 1), (1, 0), (1, 1)]:
            r, c = top + down * half, left + across * half
            inside = r <= hole[0] < r + half and c <= hole[1] < c + half
            centre = (top + half - 1 + down, left + half - 1 + across)
            if not inside:
                board[centre[0]][centre[1]] = label
            cover((r, c), half, hole=hole if inside else centre)

    cover((0, 0), n, hole)
    return board


def main():
    k, row, col = [int(word) for word in input().split()]
    for line in solve(2**k, (row, col)):
        print(" ".join(map(str, line)))


if __name__ == "__main__":
    main()
