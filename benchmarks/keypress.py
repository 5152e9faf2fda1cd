"""Key press to paint in Chromium, beside an htmx swap of one number from an empty Flask route."""

import random
import threading
from statistics import mean

from flask import Flask
from playwright.sync_api import Page, sync_playwright
from waitress.server import create_server

from scripts.harness import launch_chromium, serving
from webapp import ROOT

ROUNDS, PRESSES = 4, 20
BOARDS = {
    "8 × 8": "k=3",
    "16 × 16": "k=4&step=50",
    "32 × 32": "k=5&step=250",
    "64 × 64": "k=6&step=1000",
    "k = 20, whole": "k=20&step=300000000000",
    "k = 20, following": "k=20&step=300000000000&follow=1",
}

# When the reply is in the page, a speck of text goes in with it. Element Timing then says when
# the frame that holds both reached the screen, layout and rasterising included.
_STOPWATCH = """() => {
  let pressed, finish;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  document.addEventListener("htmx:after:swap", () => {
    document.querySelector("[elementtiming]")?.remove();
    const speck = document.createElement("p");
    speck.setAttribute("elementtiming", "speck");
    speck.style.cssText = "position: fixed; top: 0; left: 0; margin: 0; z-index: 9";
    speck.textContent = ".";
    document.body.append(speck);
  });
  new PerformanceObserver((list) => finish(list.getEntries()[0].renderTime - pressed))
    .observe({ type: "element" });
  window.arm = () => void (window.painted = new Promise((resolve) => (finish = resolve)));
}"""


def baseline_url() -> str:
    app = Flask(__name__, root_path=str(ROOT))
    html = (
        '<!doctype html><script src="/static/vendor/htmx.min.js"></script>'
        '<p hx-get="/next" hx-trigger="keydown from:body">0</p>'
    )
    app.add_url_rule("/", "page", lambda: html)
    app.add_url_rule("/next", "next", lambda: str(random.randrange(10**6)))
    server = create_server(app, listen="127.0.0.1:0")
    threading.Thread(target=server.run, daemon=True).start()
    return f"http://127.0.0.1:{getattr(server, 'effective_port', 0)}/"


def presses(page: Page, url: str) -> list[float]:
    page.goto(url)
    page.evaluate(_STOPWATCH)
    times = []
    for _ in range(PRESSES):
        page.wait_for_timeout(random.uniform(60, 110))
        page.evaluate("arm()")
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("painted"))
    return times[1:]


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1280, "height": 720})
        urls = {"": baseline_url()} | {name: f"{server.url}?{q}" for name, q in BOARDS.items()}
        times: dict[str, list[float]] = {name: [] for name in urls}
        for _ in range(ROUNDS):
            for name, url in urls.items():
                times[name] += presses(page, url)
    # Means, because single times come in whole frames and a median would jump between them.
    baseline = mean(times.pop(""))
    print(f"| board | key to paint | against {baseline:.1f} ms for one number |\n|---|---|---|")
    for name, measured in times.items():
        print(f"| {name} | {mean(measured):.1f} ms | {mean(measured) / baseline:.2f}× |")


if __name__ == "__main__":
    main()
