"""Take the README's animation: the first steps of an 8 × 8 board, in Present."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from scripts.harness import launch_chromium, serving
from webapp import ROOT

STEPS = 12
MOVE_MS, FRAME_MS, PAUSE_MS = 450, 50, 1100
# Each step's movement is paused as it starts, so that it can be photographed at exact times.
_STEP = """async () => {
  const shown = new Promise((done) => document.addEventListener("tromino:shown", done));
  tromino.act("go=next");
  await shown;
  document.documentElement.classList.remove("hurried");
  window.moves = document.getAnimations();
  for (const move of moves) move.pause();
}"""


def photograph(page: Page) -> Image.Image:
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def with_shared_colours(images: list[Image.Image]) -> list[Image.Image]:
    """With one table of colours for every frame, a GIF can store only what changes."""
    width, height = images[0].size
    tops = range(0, height * len(images), height)
    strip = Image.new("RGB", (width, height * len(images)))
    for image, top in zip(images, tops, strict=True):
        strip.paste(image, (0, top))
    strip = strip.quantize(255)
    return [strip.crop((0, top, width, top + height)) for top in tops]


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(
            viewport={"width": 1280, "height": 720}, device_scale_factor=0.75
        )
        page.goto(f"{server.url}?k=3&row=1&col=5&step=1&present=1")
        page.wait_for_timeout(PAUSE_MS)
        frames = [(photograph(page), PAUSE_MS)]
        for _ in range(STEPS - 1):
            page.evaluate(_STEP)
            for time in range(FRAME_MS, MOVE_MS - 2 * FRAME_MS, FRAME_MS):
                page.evaluate("(time) => moves.forEach((move) => (move.currentTime = time))", time)
                frames.append((photograph(page), FRAME_MS))
            page.evaluate("moves.forEach((move) => move.finish())")
            frames.append((photograph(page), PAUSE_MS))
    first, *rest = with_shared_colours([image for image, _duration in frames])
    durations = [duration for _image, duration in frames]
    path = ROOT / "docs" / "recursion.gif"
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
