// Pointing at a call outlines its sub-board. A call gives its place as "top left height width".
(() => {
  let outline = null;

  function squareAt(surface, row, col) {
    return surface.querySelector(`[data-row="${row}"][data-col="${col}"]`);
  }

  /** The region's left, top, right and bottom, as fractions of the board's surface. */
  function placeOf(surface, [top, left, height, width]) {
    const first = squareAt(surface, top, left);
    const last = squareAt(surface, top + height - 1, left + width - 1);
    if (first && last) {
      // The squares may lie on cards, so ask them where they are.
      const board = surface.getBoundingClientRect();
      const from = first.getBoundingClientRect();
      const to = last.getBoundingClientRect();
      const across = (x) => (x - board.left) / board.width;
      const down = (y) => (y - board.top) / board.height;
      return [across(from.left), down(from.top), across(to.right), down(to.bottom)];
    }
    const [viewTop, viewLeft, viewHeight, viewWidth] = numbersIn(surface.querySelector(".marks").dataset.view);
    const across = (col) => nearView((col - viewLeft) / viewWidth);
    const down = (row) => nearView((row - viewTop) / viewHeight);
    return [across(left), down(top), across(left + width), down(top + height)];
  }

  const numbersIn = (text) => text.split(" ").map(Number);
  const nearView = (share) => Math.max(-0.05, Math.min(1.05, share));

  function point({ target }) {
    outline?.remove();
    const call = target.closest("[data-region]");
    const surface = document.querySelector("#board .surface");
    if (!call || !surface) return;
    const [left, top, right, bottom] = placeOf(surface, numbersIn(call.dataset.region));
    const shares = { x: left, y: top, width: Math.max(right - left, 0.01), height: Math.max(bottom - top, 0.01) };
    outline = document.createElementNS("http://www.w3.org/2000/svg", "rect");
    outline.setAttribute("class", "pointed");
    for (const [name, share] of Object.entries(shares)) outline.setAttribute(name, `${100 * share}%`);
    surface.querySelector(".marks").append(outline);
  }

  on("pointerover", point);
  on("focusin", point);
})();
