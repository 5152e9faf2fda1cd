"""Pictures as PNG and GIF files."""

from base64 import b64encode
from collections.abc import Iterable
from io import BytesIO

import numpy as np
from PIL import Image

from webapp.drawing.painter import UNCHANGED, Painter
from webapp.drawing.scenes.model import Scene
from webapp.drawing.shapes import Sheet
from webapp.drawing.sheets import sheet_of
from webapp.drawing.stamps import Pixels, Stamps, colour_table

SCREEN_PIXELS = 768
_QUICK_COMPRESSION = 2


def png_file(picture: Scene | Sheet, cell: int) -> bytes:
    """A PNG in which each square is `cell` pixels wide."""
    sheet = sheet_of(picture) if isinstance(picture, Scene) else picture
    return encode_png(_image(Painter(cell).paint(sheet)))


def gif_file(sheets: Iterable[Sheet], cell: int, delays: list[int]) -> bytes:
    """Each frame holds only what has changed, and lets the one before show through."""
    frames, saved = map(_image, Painter(cell).changes(sheets)), BytesIO()
    next(frames).save(
        saved,
        "GIF",
        append_images=frames,
        save_all=True,
        duration=delays,
        loop=0,
        optimize=False,
        transparency=UNCHANGED,
        disposal=1,
    )
    return saved.getvalue()


def screen_picture(scene: Scene) -> str:
    """A large board's squares as a data: URL, so that they arrive together with their page."""
    pixels = Stamps(max(2, SCREEN_PIXELS // scene.side)).stamp(scene.looks, scene.tints)
    picture = encode_png(_image(pixels, see_through=True))
    return "data:image/png;base64," + b64encode(picture).decode()


def encode_png(image: Image.Image) -> bytes:
    saved = BytesIO()
    image.save(saved, "PNG", compress_level=_QUICK_COMPRESSION)
    return saved.getvalue()


def _image(pixels: Pixels, see_through: bool = False) -> Image.Image:
    image, mode = Image.fromarray(pixels), "RGBA" if see_through else "RGB"
    image.putpalette(colour_table(see_through)[:, : len(mode)].astype(np.uint8).tobytes(), mode)
    return image
