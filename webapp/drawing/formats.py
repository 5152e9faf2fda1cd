"""The formats in which a board can be saved, and how large each may be."""

from typing import NamedTuple

from solver.tiling import MAX_GRID_K

MAX_CELL = 1024
"""The most pixels that a square can have along its side."""


class Format(NamedTuple):
    mimetype: str
    web_k: int
    """The largest k of a download."""
    command_k: int
    """The largest k on the command line."""
    light_k: int
    """Up to this k, the file is quick enough to make without a helper process."""
    usual_pixels: int = 0
    """The default length of a picture's longer side. It is 0 for text."""
    web_pixels: int = 0
    command_pixels: int = 0

    def most_pixels(self, web: bool) -> int:
        """The longest side of a picture. 0 for a format that has no such limit."""
        return self.web_pixels if web else self.command_pixels


FORMATS = {
    "png": Format("image/png", 12, 13, 8, 1024, web_pixels=4096, command_pixels=8192),
    "svg": Format("image/svg+xml", 8, 9, 5, 512),
    "gif": Format("image/gif", 7, 8, -1, 512, web_pixels=1024, command_pixels=1024),
    "txt": Format("text/plain", 10, MAX_GRID_K, 7),
    "csv": Format("text/csv", 10, MAX_GRID_K, 7),
    "json": Format("application/json", 10, MAX_GRID_K, 4),
}
