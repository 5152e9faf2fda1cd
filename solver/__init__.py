"""The mathematics of both lessons: no web, no pictures, no I/O and no prose for users."""

from solver.board import Region, Square, SubBoard, Tile
from solver.tiling import ORDERS, Call, Tiling

__all__ = ["ORDERS", "Call", "Region", "Square", "SubBoard", "Tile", "Tiling"]
