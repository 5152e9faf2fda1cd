"""Key press to paint in Chromium, with the server 100 ms away.

The baseline is an htmx swap of one number from an empty Flask route, on loopback.
"""

import random
import sys
import threading
from statistics import mean

from flask import Flask, Response
from playwright.sync_api import Page, sync_playwright
from waitress.server import create_server

from scripts.harness import launch_chromium, serving
from webapp import ROOT

ROUNDS, PRESSES, AWAY_MS = 5, 12, 100
PAUSES_MS = {"ArrowRight": (200, 1000), "ArrowLeft": (100, 300)}
PAGES = {
    "8 × 8": "?k=3",
    "16 × 16": "?k=4",
    "`/lesson`": "lesson?part=recursion",
    "`/trace`": "trace?k=3&row=1&col=5",
    "`/proof`": "proof?k=3&row=1&col=5",
    "`/rectangle`, 7 × 10": "rectangle?rows=7&cols=10&row=2&col=3",
    "`/pieces`": "pieces?n=10",
    "32 × 32": "?k=5",
    "64 × 64": "?k=6",
    "k = 20, whole": "?k=20",
    "k = 20, following": "?k=20&follow=1",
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
    app = Flask(__name__)
    html = (
        '<!doctype html><script src="/htmx.js"></script>'
        '<p hx-get="/next" hx-trigger="keydown from:body">0</p>'
    )
    script = (ROOT / "static/vendor/htmx.min.js").read_text("utf-8")
    app.add_url_rule("/htmx.js", "htmx", lambda: Response(script, mimetype="text/javascript"))
    app.add_url_rule("/", "page", lambda: html)
    app.add_url_rule("/next", "next", lambda: str(random.randrange(10**6)))
    server = create_server(app, listen="127.0.0.1:0")
    threading.Thread(target=server.run, daemon=True).start()
    return f"http://127.0.0.1:{getattr(server, 'effective_port', 0)}/"


def open_at(page: Page, url: str, latency: int, room: int = PRESSES) -> None:
    """At a random step that has `room` more after it."""
    session = page.context.new_cdp_session(page)
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.enable")
    session.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": latency} | speeds
    )
    page.goto(url)
    # The lesson counts its steps within a part, so it starts where its address says.
    if "lesson" not in url and (slider := page.query_selector("#slider")):
        last = int(slider.get_attribute("max") or 0)
        page.goto(f"{url}&step={random.randint(0, max(0, last - room))}")
    page.wait_for_timeout(600)


def presses(page: Page) -> dict[str, list[float]]:
    """Forward and then back. About half the forward steps are slow enough to have a movement."""
    page.evaluate(_STOPWATCH)
    slider = page.query_selector("#slider")
    room = slider.evaluate("e => e.max - e.value") if slider else PRESSES
    times: dict[str, list[float]] = {"ArrowRight": [], "ArrowLeft": []}
    for key, measured in times.items():
        for _ in range(min(PRESSES, room)):
            page.wait_for_timeout(random.uniform(*PAUSES_MS[key]))
            page.evaluate("arm()")
            page.keyboard.press(key)
            measured.append(page.evaluate("painted"))
    return times


def play_rate(page: Page) -> float:
    def step() -> int:
        return int(page.input_value("#slider"))

    page.keyboard.press("Space")
    page.wait_for_timeout(1000)
    first, start = step(), page.evaluate("performance.now()")
    page.wait_for_timeout(5000)
    return float(1000 * (step() - first) / (page.evaluate("performance.now()") - start))


def main() -> None:
    """Arguments choose the pages whose names hold them."""
    chosen = [name for name in PAGES if any(word in name for word in sys.argv[1:] or [""])]
    with serving() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        urls = {"": baseline_url()} | {name: server.url + PAGES[name] for name in chosen}
        times = {name: {"ArrowRight": list[float](), "ArrowLeft": []} for name in urls}
        for _ in range(ROUNDS):
            for name, url in urls.items():
                with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
                    open_at(page, url, AWAY_MS if name else 0)
                    for key, measured in presses(page).items():
                        times[name][key] += measured
        # Means, because single times come in whole frames and a median would jump between them.
        baselines = [mean(measured) for measured in times.pop("").values()]
        print("| page | forward | back |\n|---|---|---|")
        print("| one number, on loopback | {:.1f} ms | {:.1f} ms |".format(*baselines))
        for name, keys in times.items():
            pairs = zip(map(mean, keys.values()), baselines, strict=True)
            cells = [f"{ours:.1f} ms, {ours / baseline:.2f}×" for ours, baseline in pairs]
            print(f"| {name} | {' | '.join(cells)} |")
        for query in ("k=5", "k=6", "k=20&follow=1"):
            with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
                open_at(page, f"{server.url}?{query}&speed=20", AWAY_MS, room=150)
                print(f"Play at 20 steps a second, {query}: {play_rate(page):.1f}")


if __name__ == "__main__":
    main()
