"""The cards, stars, marks and axes of saved pictures."""

import io
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps, ImageSequence

from solver import Rect, Square, Tile, Tiling
from tests.figures import numbers
from tests.reference import FRESH, LEVEL_COLOURS, recursive_run
from tests.scenes import box, fill, svg_stars
from webapp.drawing import palette, raster, stamps
from webapp.drawing.layout import Layout
from webapp.drawing.scenes import Beacon, Ghost, Note, Outline, tiles_scene, tiling_scene
from webapp.drawing.sheets import captioned, sheet_of
from webapp.lesson.proofs.figures import Problem, nest


def rgb(data):
    return np.array(Image.open(io.BytesIO(data)).convert("RGB"))


def where(pixels, colour):
    return (pixels == ImageColor.getrgb(colour)).all(axis=-1)


@pytest.mark.parametrize(("order", "step"), [("rows", 9), ("columns", 12), ("levels", 8)])
def test_a_png_has_each_square_and_star_where_the_layout_puts_it(order, step):
    grid, stacks = recursive_run(3, 1, 5, order)
    scene = tiling_scene(Tiling(3, 1, 5, order, step), numbers=False)
    layout, pixels = Layout(scene), rgb(raster.png_file(sheet_of(scene, framed=False), 100))
    for square in map(Square._make, product(range(8), repeat=2)):
        number, shade = grid[square.row][square.col], 0
        if number <= step:
            shade = 7 if number < 0 else LEVEL_COLOURS[stacks[number - 1][-1][4]]
        shade += FRESH * (number == step)
        place = layout.square_box(square)
        edge, centre = (
            pixels[round(100 * y), round(100 * x)] for x, y in (place.at(0.5, 0.88), place.centre)
        )
        starred = square in scene.stars or number < 0
        assert tuple(edge) == fill(shade)
        assert tuple(centre) == (
            ImageColor.getrgb(palette.COLOURS[shade].text) if starred else fill(shade)
        )


def test_a_band_joins_the_centre_tile_across_the_gap_and_nothing_else_crosses_it(client):
    pixels = rgb(client.get("/board.png?row=1&col=5&step=7&cell=100").data)
    for line, side in ((pixels[400], slice(300, 375)), (pixels[:, 400], slice(425, 500))):
        yellow = where(line, palette.COLOURS[3].fill)
        assert 45 < yellow[side].sum() == yellow.sum() > (line != 255).any(axis=1).sum() - 3


def test_an_svg_has_the_cards_the_focus_and_the_stars_within_its_edges(visit):
    svg = visit("/board.svg?k=3&row=1&col=5&step=9").html
    *cards, focus = map(box, svg.css("rect[stroke]"))
    quarters = [(0, 0, 4), (0, 4, 2), (0, 6, 2), (2, 4, 2), (2, 6, 2), (4, 0, 4), (4, 4, 4)]
    assert cards == [pytest.approx((*one, one[2]), abs=0.3) for one in quarters]
    assert focus == pytest.approx(cards[2], abs=0.05)
    assert all(min(y, x) > 0 and max(y + h, x + w) < 8 for y, x, h, w in (*cards, focus))
    assert svg_stars(svg) == {(1, 5), (1, 6), (2, 5), (2, 6), (4, 3), (4, 4)}


@pytest.mark.parametrize(
    "board",
    [
        "board.{}?k=3&row=0&col=3&axes=1",
        "board.{}?k=3&order=levels&axes=1",
        "rectangle.{}?rows=5&cols=6&axes=1",
    ],
)
@pytest.mark.slow
def test_each_frame_of_a_gif_is_the_png_of_its_step(client, board):
    gif = Image.open(io.BytesIO(client.get(f"/{board.format('gif')}&cell=30").data))
    for step, frame in enumerate(ImageSequence.Iterator(gif)):
        png = client.get(f"/{board.format('png')}&cell=30&step={step}").data
        assert np.array_equal(frame.convert("RGB"), rgb(png))
    assert step >= 10


@pytest.mark.parametrize(("k", "base", "count"), [(2, 0, 8), (2, 1, 8), (5, 1, 32)])
def test_the_axes_count_from_the_base_and_lie_beside_the_board(visit, k, base, count):
    svg = visit(f"/board.svg?k={k}&axes=1&base={base}").html
    left, top, width, height = numbers(svg.css_first("svg").attributes["viewBox"])
    labels = svg.css("svg > text")
    assert left + width > 2**k < top + height and len(labels) == count
    for label in labels:
        x, y, scale = numbers(label.attributes["transform"])
        size = 100 * scale
        assert (x < 0) != (y < 0)
        assert left < x - 0.6 * size * len(label.text()) and top < y - size
        assert int(label.text()) == int(max(x, y - 0.36 * size)) + base


@pytest.mark.parametrize("address", ["board.png?k=2", "rectangle.png?rows=6&cols=6"])
def test_a_png_of_the_screen_has_the_screens_axes(client, address):
    screen, with_axes, bare = (
        client.get(f"/{address}&step=3&{options}").data for options in ("screen=1", "axes=1", "")
    )
    assert screen == with_axes
    margin = len(rgb(screen)) - len(rgb(bare))
    assert max(rgb(screen)[: margin // 2].min(), rgb(screen)[:, : margin // 2].min()) < 130


@pytest.mark.parametrize(
    ("address", "height", "width"), [("board.svg?k=2", 4, 4), ("rectangle.svg?rows=2&cols=6", 2, 6)]
)
@pytest.mark.parametrize("step", ["", "&step=2"])
def test_a_saved_svg_is_the_board_and_no_more(visit, address, height, width, step):
    svg = visit(f"/{address}&cell=10{step}").html.css_first("svg")
    assert numbers(svg.attributes["viewBox"]) == [0, 0, width, height]
    assert [int(svg.attributes[name]) for name in ("height", "width")] == [10 * height, 10 * width]


@pytest.mark.parametrize("k", [3, 5, 7])
def test_a_number_is_large_and_fits_on_its_square(visit, k):
    svg = visit(f"/board.svg?k={k}")
    [size], longest = svg.attributes("g[font-size]", "font-size"), len(str(4**k // 3))
    # A digit is about 0.6 of its size wide, and a square is 100.
    assert 30 < float(size) < 90 / 0.6 / longest


def test_numbers_are_larger_in_print(visit):
    saved, printed = (
        float(visit(address).attributes("g[font-size]", "font-size")[0])
        for address in ("/board.svg?k=3", "/worksheet?k=3&part=key")
    )
    assert saved < printed


def test_the_tree_can_be_saved(visit, client):
    page, svg = visit("/?k=4&step=31&tab=cost"), visit("/tree.svg?k=4&step=31")
    assert svg.texts("text") == page.texts("#tree text")
    assert {"/tree.png", "/tree.svg"} < set(page.attributes("[formaction]", "formaction"))
    pixels = rgb(client.get("/tree.png?k=4&step=31").data)
    assert pixels.shape[1] == 1920
    assert all(where(pixels, palette.COLOURS[shade].fill).sum() > 5000 for shade in range(5))


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("k=2&row=3&col=3&base=1", "tromino-4x4-row4-col4.png"),
        ("k=2&row=3&col=0&order=levels&step=2", "tromino-4x4-row3-col0-levels-step2.png"),
        ("k=4&row=0&col=0&view=8,0,8&base=1", "tromino-16x16-row1-col1-view9_1_8.png"),
        ("k=4&row=0&col=0&view=8,0,8&step=2&board=finished", "tromino-16x16-row0-col0.png"),
        ("k=8&row=0&col=0&screen=1", "tromino-256x256-row0-col0-step0-overview.png"),
    ],
)
def test_a_files_name_says_what_it_shows(client, query, name):
    assert client.get(f"/board.png?{query}").headers["Content-Disposition"].endswith(f"={name}")


def marked(*marks):
    scene = replace(tiles_scene(4, 4, None), marks=marks)
    return rgb(raster.png_file(sheet_of(scene, framed=False), 100)).astype(int)


@pytest.mark.parametrize(
    "mark",
    [Outline(Rect(1, 1, 2, 2), "focus"), Outline(Rect(-9, 1, 22, 2)), Note(Rect(1, 1, 2, 2), "×")],
)
def test_pillow_draws_a_mark_evenly_about_its_centre(mark):
    inked = (marked() - marked(mark)).sum(axis=2) > 150
    assert inked.sum() > 200
    assert (inked != inked[::-1, ::-1]).sum() < 0.3 * inked.sum()


def test_a_tile_that_is_wrong_is_pale_within_a_red_outline():
    pixels = marked(Ghost(Tile(0, 0, 3), "wrong"))
    (red, green, _blue), inside, outside = pixels[5, 50], pixels[50, 150], pixels[150, 150]
    assert red > 3 * green and tuple(outside) == fill(0)
    assert 150 < inside[1] < outside[1]


@pytest.mark.parametrize("mark", [Ghost(Tile(0, 0, 3)), Outline(Rect(0, 0, 2, 2), "dashed")])
def test_pillow_draws_a_dashed_mark_with_gaps(mark):
    inked = marked(mark)[:9, 30:170, 0].min(axis=0) < 100
    assert 0.4 < inked.mean() < 0.7
    assert np.count_nonzero(np.diff(inked)) >= 8


@pytest.mark.parametrize("cell", [5, 20, 100])
def test_a_big_l_has_no_holes_where_four_squares_meet(cell):
    scene = nest(Problem(8, Square(1, 5)), 3)
    pixels = rgb(raster.png_file(sheet_of(scene, framed=False), cell))
    assert where(pixels[cell // 2 : 7 * cell + 2, cell // 2 : 3 * cell + 2], "#ffcb48").all()


def test_the_page_and_svg_fill_the_holes_of_a_big_l_too(visit):
    # The big Ls of 12 and of 48 squares have 5 and 33 inner points.
    assert len(visit("/proof?mode=big-ls&step=3").html.css("#figure .solid")) == 38
    svg = visit("/proof.svg?mode=big-ls&step=3")
    assert "".join(svg.attributes("path", "d")).count("h1v1h-1z") == 38


def test_a_caption_is_wrapped_into_even_lines():
    sheet = sheet_of(tiles_scene(4, 4, None))
    lines = captioned(sheet, "word " * 9, "why").shapes[len(sheet.shapes) :]
    assert [len(line.text.split()) for line in lines] == [5, 4, 1]


def test_a_gif_of_a_dead_end_has_the_caption_that_fits_every_frame(client):
    def caption(ending, step):
        address = f"/rectangle.{ending}?rows=5&cols=8&row=2&col=1&cell=40&step={step}"
        return rgb(client.get(address).data)[-60:]

    assert np.array_equal(caption("gif", 2), caption("gif", 0))
    assert not np.array_equal(caption("png", 2), caption("png", 0))


def test_a_beacon_leaves_its_square_in_sight():
    assert np.array_equal(marked(Beacon(Square(1, 1)))[150, 150], fill(0))


def test_the_colours_leave_an_index_for_a_gifs_unchanged_pixels():
    assert len(stamps.colour_table()) < 256


def test_the_command_says_when_numbers_are_left_out(tromino, tmp_path):
    def said(*options):
        return tromino("solve", 5, 0, 0, "-o", tmp_path / "a.png", *options).err

    assert "--cell 20" in said("--cell", 19)
    assert said("--cell", 20) == said("--cell", 19, "--no-numbers") == ""


def test_the_ladders_picture_has_each_steps_number_and_move_beside_its_row(client):
    pixels = np.array(Image.open(io.BytesIO(client.get("/pieces.png?n=4").data)))
    rows = [pixels[y - 20 : y + 20] for y in range(40, 280, 40)]
    font = ImageFont.load_default(24)

    def ink(picture):
        return np.array(ImageOps.invert(picture).crop(ImageOps.invert(picture).getbbox())) > 99

    def written(text):
        picture = Image.new("L", (200, 60), 255)
        ImageDraw.Draw(picture).text((9, 9), text, 30, font)
        return ink(picture).tolist()

    moves = ["4,5 9,10", "8,9 4,5", "2,3 8,9", "7,8 2,3", "1,2 7,8"]
    for step, row in enumerate(rows):
        assert ink(Image.fromarray(row[:, :78])).tolist() == written(str(step))
    assert rows[0][:, 480:].min() == 255
    for row, move in zip(rows[1:], moves, strict=True):
        shown = [ink(Image.fromarray(part)).tolist() for part in (row[:, 480:620], row[:, 660:])]
        assert shown == list(map(written, move.split()))
