"""“How to add a page” in docs/architecture.md, followed to the letter in a copy of the source."""

import re
import shutil

from playwright.sync_api import expect

from scripts.harness import serving
from tests.reference import recursive_grid
from webapp import ROOT


def follow_the_recipe(copy):
    recipe = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## How to add a page")[2]
    view, template, entry = re.findall(r"```\w+\n(.*?)```", recipe, re.DOTALL)[:3]
    for folder in ("solver", "webapp", "static", "templates"):
        shutil.copytree(ROOT / folder, copy / folder)
    (copy / "webapp/pages/sizes.py").write_text(view, "utf-8")
    (copy / "templates/pages/sizes.html").write_text(template, "utf-8")
    with (copy / "webapp/pages/sitemap.py").open("a", encoding="utf-8") as sitemap:
        sitemap.write(f"from webapp.pages import sizes\nPAGES.append({entry})\n")


def test_the_recipe_gives_a_page_that_shows_steps_and_shares(arrive, tmp_path):
    follow_the_recipe(tmp_path)
    with serving(source=tmp_path) as server:
        user = arrive("sizes", root=server.url)
        user.press("ArrowRight", "ArrowRight")
        assert (user.story, user.grid) == ("This board takes 5 tiles.", recursive_grid(2, 0, 0))
        expect(user.page.locator("#board")).to_be_in_viewport(ratio=1)
        assert user.page.locator("#board").bounding_box()["width"] > 500
        user.menu("share")
        expect(user.page.locator("#share-link")).to_have_value(server.url + "sizes?step=2")
