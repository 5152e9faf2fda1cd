"""A scene as a Pillow picture.

The picture is built as an array of palette indexes, from one small sprite for each look, so its
cost follows its pixels and not its tiles.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO

import numpy as np
from PIL import Image

from webapp.drawing import old_palette as palette
from webapp.drawing import overlay, sprites
from webapp.drawing.marks import Box
from webapp.drawing.scene import Look, Scene
from webapp.drawing.sprites import Colours, Pixels

SCREEN_PIXELS = 768
_QUICK = 2
"""A level of compression."""
_UNCHANGED = 255
"""An index that no colour has."""


def draw(scene: Scene, cell: int, extent: Box | None = None) -> Image.Image:
    """Exactly `cell` pixels a square. `extent` is the picture's edge, if it is not the board's."""
    if not (scene.marks or scene.focus or extent):
        return _coloured(_numbered(scene, cell), sprites.ramps()[:, :3])
    return _coloured(_marked(scene, cell, extent), overlay.colours())


def _marked(scene: Scene, cell: int, extent: Box | None) -> Pixels:
    if scene.numbers is None and not scene.focus:
        # A large board: recolouring its few sprites is quicker than all its pixels.
        return overlay.marked(_stamp(scene, cell, overlay.unveiled), scene, cell, extent)
    return overlay.marked(overlay.veiled(_numbered(scene, cell), scene, cell), scene, cell, extent)


def gif(scenes: Iterable[tuple[Scene, Box | None]], cell: int, delays: list[int]) -> bytes:
    """Each frame holds only what has changed, and lets the one before show through."""

    def changes() -> Iterator[Image.Image]:
        before = None
        for scene, extent in scenes:
            change = pixels = _marked(scene, cell, extent)
            if before is not None:  # Several times as fast as np.where.
                change = pixels | (pixels == before).view(np.uint8) * np.uint8(_UNCHANGED)
            yield _coloured(change, overlay.colours())
            before = pixels

    frames, saved = changes(), BytesIO()
    next(frames).save(
        saved,
        "GIF",
        append_images=frames,
        save_all=True,
        duration=delays,
        loop=0,
        optimize=False,
        transparency=_UNCHANGED,
        disposal=1,
    )
    return saved.getvalue()


def png(picture: Image.Image, level: int = _QUICK) -> bytes:
    saved = BytesIO()
    picture.save(saved, "PNG", compress_level=level)
    return saved.getvalue()


def screen_picture(scene: Scene, side: int) -> str:
    """A picture to send inside its page, so that it appears together with the marks over it.

    The scene may be a band of a board that is `side` squares at its longest. The page's theme
    shows through for paper.
    """
    pixels = _stamp(scene, max(2, SCREEN_PIXELS // side))
    return _inline(_coloured(pixels, sprites.ramps(see_through=True)))


def tile_picture(colour: int, missing: int, cell: int) -> str:
    """A tile's 2 × 2 block, for the page's style sheet."""
    ramp = sprites.ramps(see_through=True)[colour * sprites.SHADES :][: sprites.FILL + 1]
    return _inline(_coloured(sprites.tile(missing, 0, cell), ramp), level=9)


def _inline(picture: Image.Image, level: int = _QUICK) -> str:
    return "data:image/png;base64," + b64encode(png(picture, level)).decode()


def _coloured(pixels: Pixels, colours: Colours) -> Image.Image:
    picture = Image.fromarray(pixels)
    picture.putpalette(colours.astype(np.uint8).tobytes(), "RGBA"[: colours.shape[1]])
    return picture


def _stamp(scene: Scene, cell: int, recolour: Callable[[Pixels], Pixels] = np.asarray) -> Pixels:
    codes = scene.looks if scene.tints is None else scene.looks + 128 * scene.tints.astype(np.intp)
    used = np.flatnonzero(np.bincount(codes.ravel()))
    drawn = [sprites.sprite(Look.of(code % 128), code // 128, cell) for code in used.tolist()]
    slots = np.zeros(used[-1] + 1, np.uint8 if len(used) < 256 else np.uint16)
    slots[used] = range(len(used))
    # A sprite's row of pixels is one item, so a single `take` copies it for a band of squares.
    lines = recolour(np.stack(drawn)).view(f"V{cell}")[:, :, 0].T.copy()
    pixels = np.empty((scene.height, cell, scene.width), lines.dtype)
    for top in range(0, scene.height, 64):
        band = slots.take(codes[top : top + 64]).astype(np.intp)
        for y, line in enumerate(lines):
            pixels[top : top + 64, y] = line.take(band)
    return pixels.view(np.uint8).reshape(scene.height * cell, -1)


def _numbered(scene: Scene, cell: int) -> Pixels:
    """The shades under each number are moved from its tile's fill towards its text colour."""
    pixels = _stamp(scene, cell)
    if scene.numbers is None:
        return pixels
    size = round(cell * palette.number_size(scene.digits))
    for row, col in zip(*scene.corners(), strict=True):
        ink = sprites.lettering(str(scene.numbers[row, col]), size)
        height, width = ink.shape
        top, left = row * cell + (cell - height) // 2, col * cell + (cell - width) // 2
        under = pixels[top : top + height, left : left + width]
        fill = Look.of(int(scene.looks[row, col])).colour * sprites.SHADES + sprites.FILL
        np.add(ink, fill, out=under, where=ink > 0)
    return pixels
