// The keys, and filling the screen in Present. A button lists the keys that press it in data-keys.
(() => {
  const { act, page } = tromino;
  const presenting = () => page().matches(".present");
  let hasPresented = false;
  let byKeyboard = false;

  // Present

  function fillScreen() {
    if (document.fullscreenElement || navigator.userActivation?.isActive === false) return;
    document.documentElement.requestFullscreen?.().catch(() => {});
  }

  // Only a key or a click can fill the screen, so a link that opens in Present waits for one.
  on("tromino:action", ({ detail: { action } }) => {
    hasPresented ||= presenting();
    if (action === "present=1" || (action !== "present=0" && presenting())) fillScreen();
  });
  on("fullscreenchange", () => {
    if (!document.fullscreenElement && presenting()) act("present=0");
  });
  on("tromino:shown", () => {
    if (!presenting() && hasPresented && document.fullscreenElement) document.exitFullscreen();
  });

  on("click", ({ target }) => target.closest("#print") && print());

  // Keys

  const SQUARE_MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  on("pointerdown", () => (byKeyboard = false));

  // A field that was reached by mouse gives the keys back once it is sent.
  on("submit", ({ target }) => {
    if (target.matches("#seek, #choose") && !byKeyboard) document.activeElement.blur();
  });

  /** The key as data-keys names it. */
  function nameOf({ key, ctrlKey, metaKey }) {
    const name = key === " " ? "Space" : key.length === 1 ? key.toLowerCase() : key;
    return ctrlKey || metaKey ? `Control+${name}` : name;
  }

  /** Whether the focused element has a use of its own for this key. */
  function keepsKey(element, key) {
    if (["PageUp", "PageDown", "F5"].includes(key)) return false;
    if (element.matches("textarea, input:not([type])")) return true;
    if (!byKeyboard) return false;
    if (element.matches("input, select, .follows")) return /^(Arrow|Home|End|Space)/.test(key);
    return key === "Space" && element.matches("button, summary");
  }

  function moveAmongSquares(square, [down, right]) {
    const [row, col] = [Number(square.dataset.row) + down, Number(square.dataset.col) + right];
    square.closest(".squares").querySelector(`button[data-row="${row}"][data-col="${col}"]`)?.focus();
  }

  function press(button, event) {
    if (button.type === "button") {
      if (!event.repeat) button.click();
      return;
    }
    // Otherwise the browser would draw a focus ring on whatever the mouse last clicked.
    if (!byKeyboard) event.target.blur();
    button.form.requestSubmit(button);
  }

  on("keydown", (event) => {
    const { target } = event;
    if (event.key === "Tab") byKeyboard = true;
    const key = nameOf(event);
    if (event.altKey || event.isComposing || keepsKey(target, key)) return;
    const button = [...document.querySelectorAll("[data-keys]")].find((one) => one.dataset.keys.split(" ").includes(key));
    if (byKeyboard && target.dataset.row && key in SQUARE_MOVES) moveAmongSquares(target, SQUARE_MOVES[key]);
    // A clicker's start button sends F5. Until the page has been presented, it reloads as usual.
    else if (key === "F5" && (presenting() || hasPresented)) act("present=1");
    else if (key === "?" && byId("keys")) byId("keys").open = !byId("keys").open;
    else if (button) press(button, event);
    else return;
    event.preventDefault();
  });

  // Firefox presses a focused button when Space comes up, whatever became of it going down.
  on("keyup", (event) => {
    if (event.key === " " && byId("play") && !keepsKey(event.target, "Space")) event.preventDefault();
  });
})();
