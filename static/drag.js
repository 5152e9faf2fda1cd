// Dragging a tile in Practice, by mouse or finger: from the tray onto the board, or from one place on
// the board to another. A drop sends an action, as a tap does, and the server judges it.
(() => {
  const START_PIXELS = 8;
  let drag = null;
  let dropped = false;

  const placeOf = (square) => [Number(square.dataset.row), Number(square.dataset.col)];
  const squareAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest("#stage [data-row]");

  /** A tile from the tray, held by its corner. Its button lists its squares as offsets from there. */
  function fromTray(button) {
    const offsets = button.dataset.squares.split(" ").map((pair) => pair.split(",").map(Number));
    return { offsets, coloured: button, action: button.value, actionOffBoard: null, lifted: [] };
  }

  /** A tile on the board, held by the square that was pressed. Dropped off the board, it is removed. */
  function fromBoard(square) {
    const [row, col] = placeOf(square);
    const lifted = [...document.querySelectorAll(`#stage [data-tile="${square.dataset.tile}"]`)];
    const offsets = lifted.map(placeOf).map(([otherRow, otherCol]) => [otherRow - row, otherCol - col]);
    return { offsets, coloured: square, action: `from=${row},${col}`, actionOffBoard: square.value, lifted };
  }

  function tileUnder(target) {
    const button = target.closest("[data-squares]");
    if (button) return fromTray(button);
    const square = target.closest(".movable [data-tile]");
    return square?.dataset.tile > 0 ? fromBoard(square) : null;
  }

  /** Draw the tile that follows the pointer. */
  function lift() {
    drag.shape = document.createElement("div");
    drag.shape.className = "dragged";
    drag.shape.style.width = `${document.querySelector("#stage [data-row]").offsetWidth}px`;
    drag.shape.style.setProperty("--fill", getComputedStyle(drag.coloured).getPropertyValue("--fill"));
    for (const [down, right] of drag.offsets) {
      const square = drag.shape.appendChild(document.createElement("div"));
      square.style.top = `${100 * down}%`;
      square.style.left = `${100 * right}%`;
    }
    document.body.append(drag.shape);
    document.documentElement.classList.add("dragging");
    for (const square of drag.lifted) square.classList.add("lifted");
  }

  /** Over the board the tile snaps to the squares, to show where it would land. */
  function follow(event) {
    const box = squareAt(event)?.getBoundingClientRect();
    drag.shape.style.left = `${box ? box.left + box.width / 2 : event.clientX}px`;
    drag.shape.style.top = `${box ? box.top + box.height / 2 : event.clientY}px`;
  }

  function end() {
    drag?.shape?.remove();
    document.documentElement.classList.remove("dragging");
    for (const square of drag?.lifted ?? []) square.classList.remove("lifted");
    drag = null;
  }

  on("pointerdown", (event) => {
    end();
    dropped = false;
    const tile = event.isPrimary && event.button === 0 && tileUnder(event.target);
    if (tile) drag = { ...tile, x: event.clientX, y: event.clientY };
  });

  on("pointermove", (event) => {
    if (!drag) return;
    if (!drag.shape && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > START_PIXELS) lift();
    if (drag.shape) follow(event);
  });

  on("pointerup", (event) => {
    const finished = drag;
    end();
    if (!finished?.shape) return;
    const square = squareAt(event);
    dropped = Boolean(square ?? finished.actionOffBoard);
    if (dropped) tromino.act(square ? `${finished.action}&${square.value}` : finished.actionOffBoard);
  });
  on("pointercancel", end);

  // The browser may follow a drop with a click, which must not count as a second move.
  on("click", (event) => {
    if (dropped && event.detail) event.preventDefault();
    dropped = false;
  }, true);
})();
