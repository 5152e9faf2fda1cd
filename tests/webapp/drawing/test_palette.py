import cmath
from itertools import combinations

import numpy as np
import pytest
from PIL import ImageColor

from webapp.drawing.palette import COLOURS, STAR

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def luminance(colour, eye="usual"):
    rgb = np.array(ImageColor.getrgb(colour)) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return (EYES[eye] @ linear).clip(0, 1) @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("eye", EYES)
def test_lightness_alone_tells_the_colours_apart(eye):
    lightness = [116 * luminance(colour.fill, eye) ** (1 / 3) - 16 for colour in COLOURS[:8]]
    assert min(abs(a - b) for a, b in combinations(lightness, 2)) > (8 if eye == "usual" else 4)


def test_the_colours_of_tiles_stay_apart_on_a_washed_out_projector():
    """The room's light adds a third of full white to every pixel."""
    lightness = [116 * ((luminance(one.fill) + 1 / 3) * 3 / 4) ** (1 / 3) for one in COLOURS[:8]]
    assert min(abs(a - b) for a, b in combinations(lightness, 2)) > 3.5


@pytest.mark.parametrize("colour", COLOURS)
def test_numbers_have_enough_contrast(colour):
    dark, light = sorted(map(luminance, (colour.fill, colour.text)))
    assert (light + 0.05) / (dark + 0.05) >= 4.5


def test_the_star_has_five_even_points_within_its_square():
    rays = [complex(x, y) - complex(0.5, 0.52) for x, y in STAR]
    turn = cmath.rect(1, cmath.tau / 5)
    assert [ray * turn for ray in rays] == pytest.approx([*rays[2:], *rays[:2]], abs=0.01)
    assert (len(rays), max(map(abs, rays)) < 0.4) == (10, True)
