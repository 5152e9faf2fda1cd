"""Boards of any size: the slowest to solve or refuse, and a step beside one of Watch.

Times are the process's CPU time, with nothing remembered from an earlier board.
"""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import median

from solver import Square
from solver.rectangles import MAX_SIDE, Board, RectangleTiling, obstacle, recursion
from webapp.app import create_app

_LARGEST_BASE = 11


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def boards() -> Iterator[Board]:
    """Every size: with each special square up to the largest base case, and one past it."""
    rng = random.Random(0)
    for rows, cols in product(range(1, MAX_SIDE + 1), repeat=2):
        if not Board(rows, cols).needs_special:
            yield Board(rows, cols)
        elif max(rows, cols) <= _LARGEST_BASE:
            yield from (Board(rows, cols, Square(*at)) for at in product(range(rows), range(cols)))
        else:
            yield Board(rows, cols, Square(rng.randrange(rows), rng.randrange(cols)))


def answer_afresh(board: Board) -> object:
    recursion._plan.cache_clear()
    return obstacle(board) or RectangleTiling(board).grid()


def main() -> None:
    times = {board: milliseconds(partial(answer_afresh, board)) for board in boards()}
    slowest = max(times, key=times.__getitem__)
    print(f"{len(times):,} boards: median {median(times.values()):.1f} ms, ", end="")
    print(f"slowest {times[slowest]:.1f} ms for {slowest.rows} × {slowest.cols}\n")
    fetch = partial(create_app().test_client().get, headers={"HX-Request": "true"})
    print("| a step on | Any size | Watch |\n|---|---|---|")
    for k in (3, 5, 6):
        pages = f"/rectangle?rows={2**k}&cols={2**k}", f"/?k={k}"
        steps = range(4**k // 6, min(4**k // 3, 4**k // 6 + 100))
        ours, watch = (
            median(milliseconds(partial(fetch, f"{page}&row=3&col=4&step={n}")) for n in steps)
            for page in pages
        )
        print(f"| {2**k} × {2**k} | {ours:.1f} ms | {watch:.1f} ms |")


if __name__ == "__main__":
    main()
