"""Take the README's picture."""

from playwright.sync_api import sync_playwright

from scripts.harness import launch_chromium, serving
from webapp import ROOT


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{server.url}?step=12")
        page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main()
