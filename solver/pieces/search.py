"""Every shortest way from one row of pieces to another.

A breadth-first search grows from both ends until they meet, a whole layer at a time. A row
is one integer: a bit for each black piece and, above those, the place of the gap. Rows hold at
most 16 pieces, so no search can visit more than 17 × C(16, 8) = 218,790 of them.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solver.pieces.rules import BLACK, EMPTY, MAX_SEARCH_N, WHITE, breach

Layer = NDArray[np.int32]


@dataclass(frozen=True)
class Solutions:
    """All the shortest solutions of one puzzle.

    `ways[i]` has each row that some shortest solution reaches after i moves, with the number of
    shortest ways from that row to the goal.
    """

    coding: "_Coding"
    ways: list[dict[int, int]]

    @property
    def moves(self) -> int:
        return len(self.ways) - 1

    @property
    def count(self) -> int:
        return sum(self.ways[0].values())

    def rows(self, index: int = 0) -> list[str]:
        """The rows of the `index`-th solution, from start to goal."""
        path = list(self.ways[0])
        for layer in self.ways[1:]:
            for code in self.coding.neighbours(np.array(path[-1:], np.int32))[0].tolist():
                if index < layer.get(code, 0):
                    path.append(code)
                    break
                index -= layer.get(code, 0)
        return [self.coding.decode(code) for code in path]


def shortest(start: str, goal: str) -> Solutions | None:
    """All the shortest solutions, or None where there is none. Both rows hold the same pieces."""
    if len(start) - start.count(EMPTY) > 2 * MAX_SEARCH_N:
        raise ValueError(f"a search takes at most {2 * MAX_SEARCH_N} pieces")
    coding = _Coding(len(start), start.count(EMPTY))
    ends = [[np.array([coding.encode(row)], np.int32)] for row in (start, goal)]
    # Each row's mark: 0 until it is reached, then 1 from the start or 2 from the goal.
    marks = np.zeros(coding.length << coding.length, np.uint8)
    marks[ends[0][0]], marks[ends[1][0]] = 1, 2
    if start == goal:
        return Solutions(coding, [{coding.encode(goal): 1}])
    while True:
        end = 1 if len(ends[1][-1]) < len(ends[0][-1]) else 0
        reached = coding.neighbours(ends[end][-1]).ravel()
        found = marks[reached]
        if len(meeting := reached[found == 2 - end]):
            ends[1 - end][-1] = _distinct(meeting)
            return _count_ways(coding, ends[0] + ends[1][::-1], end, len(ends[0]))
        if not len(layer := _distinct(reached[found == 0])):
            return None
        marks[layer] = 1 + end
        ends[end].append(layer)


def _count_ways(coding: "_Coding", layers: list[Layer], end: int, from_start: int) -> Solutions:
    """Keep only the rows that lie on a shortest solution, and count each one's ways to the goal.

    The two searches met when the one from `end` (0 the start, 1 the goal) grew. The first
    `from_start` layers are those that were reached from the start.
    """
    middle = from_start - end
    outwards = [(i, i + 1) for i in reversed(range(middle))]
    outwards += [(i, i - 1) for i in range(middle + 1, len(layers))]
    for outer, inner in outwards:
        near = _distinct(coding.neighbours(layers[inner]).ravel())
        layers[outer] = np.intersect1d(layers[outer], near, assume_unique=True)
    ways = [Counter(layers[-1].tolist())]
    for layer in layers[-2::-1]:
        onward = zip(layer.tolist(), coding.neighbours(layer).tolist(), strict=True)
        later = ways[-1]
        ways.append(Counter({code: sum(later.get(n, 0) for n in near) for code, near in onward}))
    return Solutions(coding, [dict(layer) for layer in reversed(ways)])


def _distinct(codes: Layer) -> Layer:
    """The sorted, distinct codes. np.unique is several times slower on these small integers."""
    codes = np.sort(codes)
    return np.concatenate([codes[:1], codes[1:][codes[1:] != codes[:-1]]])


class _Coding:
    """Rows of one length and gap width as integers, with the legal moves for each gap."""

    def __init__(self, length: int, width: int) -> None:
        self.length, self.width = length, width
        gaps = range(length - width + 1)
        rows = [WHITE * gap + EMPTY * width + WHITE * (length - width - gap) for gap in gaps]
        legal = [[source for source in gaps if not breach(row, source)] for row in rows]
        most = max(map(len, legal))
        # Short lists are padded with the gap itself, a move that changes nothing.
        self.sources = np.array(
            [sources + [gap] * (most - len(sources)) for gap, sources in enumerate(legal)], np.int32
        )

    def encode(self, row: str) -> int:
        blacks = sum(1 << place for place, piece in enumerate(row) if piece == BLACK)
        return row.index(EMPTY) << self.length | blacks

    def decode(self, code: int) -> str:
        gap = code >> self.length
        row = "".join(BLACK if code >> place & 1 else WHITE for place in range(self.length))
        return row[:gap] + EMPTY * self.width + row[gap + self.width :]

    def neighbours(self, codes: Layer) -> Layer:
        """For each row, the rows one move away."""
        gaps = codes >> self.length
        sources = self.sources[gaps]
        blacks = (codes & (1 << self.length) - 1)[:, None]
        lifted = blacks >> sources & (1 << self.width) - 1
        found: Layer = blacks ^ lifted << sources | lifted << gaps[:, None] | sources << self.length
        return found
