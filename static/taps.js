// Inside [data-once], a double tap counts once: the second would act on what the first one changed.
(() => {
  const DOUBLE_MS = 500;
  const SAME_PLACE_PX = 12;
  let last = null;

  function isSecondTap(event, button) {
    if (!last) return false;
    const near = button === last.button || Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_PLACE_PX;
    // event.detail is 2 for a double click at the user's own speed. Some touch screens never set it.
    return near && (event.detail === 2 || Date.now() - last.time < DOUBLE_MS);
  }

  on("click", (event) => {
    const button = event.target.closest("button");
    if (!event.detail || !button?.closest("[data-once]")) last = null;
    else if (isSecondTap(event, button)) event.preventDefault();
    else last = { button, x: event.clientX, y: event.clientY, time: Date.now() };
  });
  on("keydown", () => (last = null));
})();
