// Moves a large board like a map. A gesture slides and scales what is on the page at once, and is
// reported as an action: the server decides which view that leads to, and what a click does.
(() => {
  const { act, idle, page } = tromino;
  const DRAG_START_PX = { mouse: 5, pen: 8, touch: 10 };
  const WHEEL_PX = 100;
  const PINCH_PX = 60;
  const WHEEL_REST_MS = 160;
  /** A zoom of less than this many doublings is taken for an unsteady hand. */
  const SMALLEST_ZOOM = 0.25;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const surface = () => document.querySelector(".navigable #board .surface");
  const limits = () => byId("map").firstElementChild.dataset;
  const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

  function fractionIn(element, { clientX, clientY }) {
    const box = element.getBoundingClientRect();
    return { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
  }

  function shownView() {
    const [top, left, size] = surface().querySelector(".marks").dataset.view.split(" ").map(Number);
    return { top, left, size };
  }

  // `wanted` is the view that the gesture asks for, in squares. It is previewed until the server's
  // reply is on the page.

  let wanted = null;
  let gesture = null;
  let reported = "";
  let previews = [];

  function preview(ending = false) {
    for (const animation of previews) animation.cancel();
    previews = [];
    if (!wanted || !surface()) return;
    const shown = shownView();
    const [x, y] = ["left", "top"].map((edge) => (100 * (shown[edge] - wanted[edge])) / wanted.size);
    const moved = { transformOrigin: "0 0", transform: `translate(${x}%, ${y}%) scale(${shown.size / wanted.size})` };
    // This uses animations, because htmx's morph would remove a style attribute.
    const frames = [moved, ending ? { ...moved, transform: "none" } : moved];
    const timing = ending ? { duration: reducedMotion.matches ? 0 : 120, easing: "ease-out" } : { fill: "forwards" };
    previews = [...surface().children].map((layer) => layer.animate(frames, timing));
  }

  /** Scale the view by `factor`, and bring what was at `from` to `to`. */
  function move(from, to, factor) {
    const view = wanted ?? shownView();
    const side = Number(limits().side);
    const size = clamp(view.size / factor, Number(limits().smallest), side);
    const edge = (start, axis) => clamp(start + from[axis] * view.size - to[axis] * size, 0, side - size);
    wanted = { top: edge(view.top, "y"), left: edge(view.left, "x"), size };
    gesture = { startSize: gesture?.startSize ?? view.size, at: to };
    document.documentElement.classList.add("moving");
    preview();
  }

  function report() {
    const action = `look=${[wanted.top, wanted.left, wanted.size].map(Math.round)}`;
    if (action === reported) return;
    reported = action;
    act(action);
  }

  /** In a long gesture, have the server fill in what has come into view. */
  function catchUp() {
    const shown = shownView();
    const drift = Math.max(Math.abs(shown.top - wanted.top), Math.abs(shown.left - wanted.left)) / shown.size;
    const zoom = Math.abs(Math.log2(shown.size / wanted.size));
    if (idle() && (zoom >= 1 || (zoom < SMALLEST_ZOOM && drift > 0.3))) report();
  }

  /** End the gesture at the nearest size that a view can have, which is a power of two. */
  function finish() {
    if (gesture && surface()) {
      const doublings = Math.log2(gesture.startSize / wanted.size);
      const whole = Math.abs(doublings) < SMALLEST_ZOOM ? 0 : Math.sign(doublings) * Math.max(1, Math.round(Math.abs(doublings)));
      move(gesture.at, gesture.at, 2 ** (whole - doublings));
      report();
    }
    gesture = null;
    if (idle()) release();
  }

  /** Remove the preview, once the server's view has replaced it. */
  function release() {
    if (gesture || !wanted) return;
    preview(true);
    [wanted, reported] = [null, ""];
    document.documentElement.classList.remove("moving");
  }

  on("tromino:shown", () => {
    preview();
    listen();
  });
  on("tromino:idle", release);

  // Dragging and pinching

  const pointers = new Map();
  let dragged = false;
  let byFinger = false;

  /** The point midway between the fingers, and the distance between them. */
  function pointersNow() {
    const [first, second = first] = pointers.values();
    const middle = { clientX: (first.clientX + second.clientX) / 2, clientY: (first.clientY + second.clientY) / 2 };
    return { at: fractionIn(surface(), middle), spread: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) };
  }

  on("pointerdown", (event) => {
    if (event.isPrimary) {
      pointers.clear();
      dragged = false;
    }
    byFinger = event.pointerType === "touch";
    if (event.button === 0 && surface()?.contains(event.target)) pointers.set(event.pointerId, event);
  });

  on("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || !surface()) return;
    const distance = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    if (!dragged && pointers.size === 1 && distance < DRAG_START_PX[event.pointerType]) return;
    dragged = true;
    surface().setPointerCapture(event.pointerId);
    const before = pointersNow();
    pointers.set(event.pointerId, event);
    const after = pointersNow();
    move(before.at, after.at, before.spread && after.spread ? after.spread / before.spread : 1);
    catchUp();
  });

  on("pointerup", ({ pointerId }) => {
    if (pointers.delete(pointerId) && !pointers.size) finish();
  });
  // The browser has taken the swipe, to scroll the page.
  on("pointercancel", ({ pointerId }) => {
    if (!pointers.delete(pointerId) || pointers.size) return;
    gesture = null;
    if (idle()) release();
  });

  // The wheel. A touchpad's pinch comes as the wheel with Ctrl.

  let wheelTimer = null;

  function canScroll(deltaY) {
    const room = document.documentElement.scrollHeight - innerHeight - scrollY;
    return page().matches(".embed") || (deltaY < 0 ? scrollY : room) >= 1;
  }

  function wheel(event) {
    const { deltaY, ctrlKey } = event;
    if (!surface() || !deltaY) return;
    if (!ctrlKey && !gesture && !page().matches(".zoomed") && canScroll(deltaY)) return;
    event.preventDefault();
    const pixels = event.deltaMode ? deltaY * WHEEL_PX : deltaY;
    const at = fractionIn(surface(), event);
    move(at, at, 2 ** clamp(-pixels / (ctrlKey ? PINCH_PX : WHEEL_PX), -1, 1));
    catchUp();
    clearTimeout(wheelTimer);
    wheelTimer = setTimeout(() => pointers.size || finish(), WHEEL_REST_MS);
  }

  function stopPageZoom(event) {
    if (surface() && event.touches.length > 1 && event.cancelable) event.preventDefault();
  }

  /** These listeners delay scrolling, so only the board has them. Adding one twice does nothing. */
  function listen() {
    surface()?.addEventListener("wheel", wheel, { passive: false });
    surface()?.addEventListener("touchmove", stopPageZoom, { passive: false });
  }
  listen();

  // Clicks. One that comes from the keyboard has no position, and presses the button as usual.

  function placeIn(element, event, scale) {
    const { x, y } = fractionIn(element, event);
    return [y, x].map((fraction) => clamp(Math.floor(fraction * scale), 0, scale - 1));
  }

  on("click", (event) => {
    const { target } = event;
    if (!event.detail) return;
    const onBoard = surface()?.contains(target);
    let action = null;
    if (target.matches("#map button")) action = `map=${placeIn(target, event, limits().scale)}`;
    else if (onBoard && byFinger) action = `point=${placeIn(surface(), event, limits().scale)}&finger=${surface().clientWidth}`;
    else if (target.dataset.point) action = `point=${placeIn(target.parentElement, event, target.dataset.point)}`;
    const endsDrag = onBoard && dragged;
    if (action || endsDrag) event.preventDefault();
    if (action && !endsDrag) act(action);
  });
})();
