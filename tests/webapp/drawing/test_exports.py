import csv
import io
import json
import re
from xml.etree import ElementTree

import numpy as np
import png
import pytest
from PIL import Image, ImageColor, ImageSequence

from solver import ORDERS, Tiling
from tests.pictures import tiles_in_pixels
from tests.reference import recursive_grid, tiles_of
from tests.scenes import fill
from webapp.drawing import palette
from webapp.inputs.settings import SCHEMES

BOARD = "k=4&row=5&col=11"


def pixels_of(data):
    """Decoded by PyPNG, which shares nothing with Pillow."""
    width, height, rows, _ = png.Reader(bytes=data).asRGB8()
    return np.array([list(row) for row in rows]).reshape(height, width, 3)


@pytest.mark.parametrize("cell", [3, 8, 16, 41])
@pytest.mark.parametrize("colours", SCHEMES)
def test_a_png_shows_the_tiling(client, cell, colours):
    pixels = pixels_of(client.get(f"/board.png?{BOARD}&cell={cell}&colours={colours}").data)
    assert pixels.shape == (16 * cell, 16 * cell, 3)
    assert tiles_in_pixels(pixels, 16) == tiles_of(recursive_grid(4, 5, 11))


def test_a_png_of_a_step_marks_the_newest_tile(client):
    reply = client.get("/board.png?step=12&cell=40&frames=0")
    assert reply.headers["Content-Disposition"].endswith("tromino-8x8-row3-col4-step12.png")
    samples = pixels_of(reply.data)[8::40, 20::40]
    grid = np.array(recursive_grid(3, 3, 4, step=12))
    newest = ImageColor.getrgb(palette.COLOURS[palette.fresh(2)].fill)
    assert ((samples == newest).all(axis=2) == (grid == 12)).all()
    assert ((samples == fill(0)).all(axis=2) == (grid == 0)).all()


def test_numbers_appear_only_where_they_fit(client):
    def changes(cell):
        one, other = (client.get(f"/board.png?cell={cell}&numbers={n}").data for n in (0, 1))
        return one != other

    assert (changes(10), changes(30)) == (False, True)


def test_in_three_colours_touching_tiles_differ(client):
    samples = pixels_of(client.get(f"/board.png?{BOARD}&cell=1&colours=three").data)
    assert len(np.unique(samples.reshape(-1, 3), axis=0)) == 3 + 1
    assert tiles_in_pixels(samples.repeat(4, 0).repeat(4, 1), 16) == tiles_of(
        recursive_grid(4, 5, 11)
    )


def test_a_view_of_a_huge_board_is_the_same_as_its_own_board(client):
    view = client.get("/board.png?k=20&row=1029&col=2059&view=1024,2048,16&cell=5").data
    assert view == client.get(f"/board.png?{BOARD}&cell=5").data


@pytest.mark.slow
def test_an_overview_is_blank_where_nothing_is_laid(client):
    step = 1 + Tiling(19, 0, 0).total
    pixels = pixels_of(client.get(f"/board.png?k=20&row=0&col=0&view=0,0,1048576&step={step}").data)
    blank = (pixels[4::16, 4::16] == fill(0)).all(axis=2)
    assert not blank[2:30, 2:30].any()
    assert blank[35:].all()


def test_an_svg_has_one_shape_for_each_tile(client):
    root = ElementTree.fromstring(client.get(f"/board.svg?{BOARD}&order=columns").data)
    tiles = set()
    for path in root.findall(".//{*}path[@class='tile']"):
        here, outline = 0j, []
        for numbers in re.findall(r"[Mlq]([^Mlqz]+)", path.get("d")):
            here += complex(*map(float, numbers.split()[-2:]))
            outline.append(here)
        near = {(int(point.imag), int(point.real)) for point in outline}
        tiles.add(frozenset(near))
    grid = recursive_grid(4, 5, 11, "columns")
    assert tiles == tiles_of(grid)
    labels = root.findall(".//{*}text")
    assert len(labels) == 85
    assert all(grid[int(t.get("y")) // 100][int(t.get("x")) // 100] == int(t.text) for t in labels)


@pytest.mark.slow
def test_a_gif_lays_a_tile_a_frame_and_holds_the_last(client):
    gif = Image.open(io.BytesIO(client.get("/board.gif?cell=40&frames=0").data))
    frames = [(np.array(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    covered = [(pixels[8::40, 20::40] != fill(0)).any(axis=2).sum() for pixels, _ in frames]
    assert covered == [1 + 3 * step for step in range(22)]
    assert tiles_in_pixels(frames[-1][0], 8) == tiles_of(recursive_grid(3, 3, 4))
    assert frames[-1][1] > 5 * frames[0][1]


@pytest.mark.slow
def test_a_long_run_takes_several_tiles_a_frame(client):
    assert 100 < Image.open(io.BytesIO(client.get("/board.gif?k=6").data)).n_frames <= 121


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("k", "step"), [(0, 0), (3, 9), (8, 9999), (8, 10_000), (8, 19_999)])
@pytest.mark.slow
def test_text_csv_and_json_hold_the_numbers(client, k, step, order):
    grid = recursive_grid(k, 0, k, order, step)
    text, table, document = (
        client.get(f"/board.{ending}?k={k}&row=0&col={k}&order={order}&step={step}").text
        for ending in ("txt", "csv", "json")
    )
    width = max(2, len(str(step)))
    assert text == "".join("".join(f"{n:{width}} " for n in row) + "\n" for row in grid)
    assert [list(map(int, row)) for row in csv.reader(io.StringIO(table))] == grid
    assert json.loads(document)["grid"] == grid


def test_a_small_boards_json_lists_the_tiles_in_order(client):
    document = client.get(f"/board.json?{BOARD}").json
    on_squares = [{document["grid"][r][c] for r, c in t["squares"]} for t in document["tiles"]]
    assert on_squares == [{number} for number in range(1, 86)]


@pytest.mark.parametrize("ending", ["txt", "csv", "json"])
def test_an_exported_board_opens_in_the_checker(client, tromino, ending):
    outcome = tromino("check", "-", stdin=client.get(f"/board.{ending}?{BOARD}&order=levels").data)
    assert (outcome.status, outcome.out.endswith("order: levels.\n")) == (0, True)


@pytest.mark.parametrize(
    ("request_", "advice"),
    [
        ("png?k=13", "view=0,0,64"),
        ("png?k=10&cell=5", "cell=4 or less"),
        ("svg?k=9", "tromino solve"),
        ("gif?k=3&cell=129", "cell=128 or less"),
        ("txt?k=11", "k = 10"),
        ("csv?k=11&view=0,0,2048", "k = 10"),
        ("json?k=20", "PNG of a view"),
        ("csv?k=6&view=0,0,8", "leave out view"),
    ],
)
def test_a_refusal_says_what_to_ask_for(visit, request_, advice):
    page = visit(f"/board.{request_}")
    assert (page.status, advice in page.text("main")) == (400, True)


@pytest.mark.parametrize("k", [0, 7, 9, 12, 13, 20])
@pytest.mark.slow
def test_all_that_the_menu_offers_works(client, visit, k):
    buttons = [node.attributes for node in visit(f"/?k={k}").html.css("[formaction]")]
    assert buttons
    for button in buttons:
        chosen = {button["name"]: button["value"]} if "name" in button else {}
        fields = {"k": k, "step": 0 if k == 0 else 1, "board": "step"} | chosen
        assert client.get(button["formaction"], query_string=fields).status_code == 200


@pytest.mark.parametrize(("k", "missing"), [(7, 0), (8, 1), (10, 2), (13, 4)])
def test_the_menu_states_the_limits_that_hold(client, visit, k, missing):
    told = " ".join(visit(f"/?k={k}").texts("#too-large"))
    limits = re.findall(r"([^.]+): up to ([\d,]+)", told)
    assert len(limits) == missing
    for names, side in limits:
        largest = int(side.replace(",", "")).bit_length() - 1
        assert (int(side.replace(",", "")), largest < k) == (2**largest, True)
        for name in re.findall("PNG|SVG|GIF|Text|CSV|JSON", names):
            ending = "txt" if name == "Text" else name.lower()
            assert client.get(f"/board.{ending}?k={largest + 1}").status_code == 400
            assert visit(f"/?k={largest}").html.css(f"#formats [formaction$='{ending}']")


def test_the_menu_offers_pngs_of_round_sizes(visit):
    labels = visit("/?k=3").texts("#formats [name=cell]")
    assert labels == [f"PNG {pixels} px" for pixels in (512, 1024, 2048, 4096)]


def test_a_png_in_the_menu_has_the_size_and_the_numbers_that_it_promises(client, visit):
    for button in visit("/?k=5").html.css("#formats [name=cell]")[:2]:
        address = f"/board.png?k=5&cell={button.attributes['value']}"
        numbered, bare = (client.get(f"{address}&numbers={n}").data for n in (1, 0))
        width, _height = Image.open(io.BytesIO(numbered)).size
        assert button.text() == f"PNG {width} px{' *' if numbered == bare else ''}"


def test_each_number_is_lettered_on_its_tiles_bend(client):
    cell, grid = 40, recursive_grid(3, 3, 4)
    numbered, bare = (
        np.array(Image.open(io.BytesIO(client.get(f"/board.png?cell={cell}&numbers={n}").data)))
        for n in (1, 0)
    )
    ink = (numbered != bare).reshape(8, cell, 8, cell).swapaxes(1, 2)
    bends = {
        grid[row][col]: (row, col)
        for tile in tiles_of(grid)
        for row, col in tile
        if all(r == row or c == col for r, c in tile)
    }
    assert set(map(tuple, np.argwhere(ink.any(axis=(2, 3))).tolist())) == set(bends.values())

    def cropped(pixels):
        rows, cols = np.nonzero(pixels)
        return pixels[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1].tolist()

    for number in range(10, 22):
        last = ink[bends[number]][:, cell // 2 :]
        assert number % 10 == 0 or cropped(last) == cropped(ink[bends[number % 10]])


def test_a_view_within_the_limit_is_drawn_square_by_square(client):
    board = "/board.png?k=7&row=37&col=90"
    part = client.get(f"{board}&view=0,64,64")
    assert part.headers["Content-Disposition"].endswith("view0_64_64.png")
    assert part.data == client.get("/board.png?k=6&row=37&col=26").data


def test_a_short_gif_lays_a_tile_a_frame_and_holds_the_last_for_four_seconds(client):
    gif = Image.open(io.BytesIO(client.get("/board.gif?k=2&cell=20").data))
    *delays, last = (frame.info["duration"] for frame in ImageSequence.Iterator(gif))
    assert (len(delays), len(set(delays)), last) == (5, 1, 4000)
    assert 300 <= delays[0] <= 1000


@pytest.mark.parametrize(
    ("request_", "pixels"),
    [
        ("png?k=3", 1024),
        ("gif?k=2&step=1", 512),
        ("gif?k=5&step=1", 1024),
        ("gif?k=5&step=1&numbers=0", 512),
        ("png?k=6&screen=1&axes=0", 1024),
        ("png?k=13&view=0,0,8192", 1024),
    ],
)
def test_a_picture_has_the_size_that_the_reference_gives(client, request_, pixels):
    assert Image.open(io.BytesIO(client.get(f"/board.{request_}").data)).size == (pixels, pixels)


@pytest.mark.parametrize(("k", "has_numbers"), [(5, True), (6, False)])
def test_a_png_of_the_screen_has_numbers_only_if_the_page_has(client, k, has_numbers):
    address = f"/board.png?k={k}&screen=1&step=9&cell=32&numbers="
    assert (client.get(address + "1").data != client.get(address + "0").data) == has_numbers
