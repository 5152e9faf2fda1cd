// Turns clicks, keys and time into actions, and adds the few touches that need a script.
"use strict";

(() => {
  const { act, page, idle } = tromino;
  const byId = (id) => document.getElementById(id);
  const on = (type, listener) => document.addEventListener(type, listener);

  // Buttons and typed fields

  function fillScreen() {
    if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
  }

  function perform(action) {
    if (/^(go|step|k|n)=/.test(action)) play(false);
    if (action === "present=0" && document.fullscreenElement) document.exitFullscreen();
    // Only a gesture can fill the screen, so a link that opens in Present does it at the first.
    else if (action === "present=1" || (action !== "present=0" && page().matches(".present"))) fillScreen();
    act(action);
  }

  function closeMenus(except) {
    const open = [...document.querySelectorAll(".menu[open]")].filter((menu) => menu !== except);
    for (const menu of open) {
      if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
      menu.open = false;
      for (const field of menu.querySelectorAll("[form=choose]:not(button)")) field.value = field.defaultValue;
    }
    return open.length > 0;
  }

  on("submit", (event) => {
    const { target: form, submitter } = event;
    const typed = [...new FormData(form)].filter(([name]) => name.startsWith("do."));
    if (submitter?.closest(".closing")) closeMenus();
    if (form.hasAttribute("data-native")) return;
    event.preventDefault();
    if (submitter?.name === "do") return perform(submitter.value);
    if (!typed.length) return;
    perform(String(new URLSearchParams(typed.map(([name, value]) => [name.slice(3), value]))));
    editing = null;
    if (!byKeyboard) document.activeElement.blur();
  });

  on("click", (event) => {
    const { target } = event;
    closeMenus(target.closest(".closing a") ? null : target.closest(".menu"));
    const link = target.closest("[data-do]");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      perform(link.dataset.do);
    } else if (target.dataset.point && event.detail) {
      event.preventDefault();
      const box = target.parentElement.getBoundingClientRect();
      const scale = Number(target.dataset.point);
      const at = (offset) => Math.max(0, Math.min(scale - 1, Math.floor((offset / box.width) * scale)));
      perform(`point=${at(event.clientY - box.top)},${at(event.clientX - box.left)}`);
    } else if (target.closest("#play")) play(!playing);
    else if (target.closest("#print")) print();
    else if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
  });

  let editing = null;
  let dragging = false;

  on("input", ({ target }) => {
    if (target.id === "slider") perform(`step=${target.valueAsNumber}`);
    else if (target.id === "speed") act(`speed=${target.value}`);
    else if (target.dataset.max) {
      const size = target.files ? target.files[0]?.size : target.value.length;
      target.setCustomValidity(size > Number(target.dataset.max) ? target.dataset.tooLarge : "");
    } else editing = target;
  });
  on("focusin", ({ target }) => target.id === "step" && play(false));
  // A phone's number pad may have no Enter.
  on("focusout", ({ target }) => target.id === "step" && editing === target && target.form.requestSubmit());

  async function copy(button) {
    const source = byId(button.dataset.copy);
    const text = source.value ?? source.textContent;
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else {
      // A classroom server is plain http, where browsers withhold the clipboard API.
      const fill = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
      document.addEventListener("copy", fill, { once: true });
      document.execCommand("copy");
    }
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), 1500);
  }

  // Keys. A button lists the keys that press it in data-keys.

  let byKeyboard = false;
  on("pointerdown", ({ target }) => ([byKeyboard, dragging] = [false, target.id === "slider"]));
  for (const type of ["pointerup", "pointercancel"]) on(type, () => (dragging = false));

  const SQUARE_MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  function keepsKey(element, key) {
    if (key === "PageUp" || key === "PageDown") return false;
    if (element.matches("textarea, input:not([type])")) return true;
    if (!byKeyboard) return false;
    if (element.matches("input, select, .listing, .ladder")) return /^(Arrow|Home|End|Space)/.test(key);
    return key === "Space" && element.matches("button, summary");
  }

  function moveAmongSquares(square, [down, right]) {
    const [row, col] = [Number(square.dataset.row) + down, Number(square.dataset.col) + right];
    document.querySelector(`button[data-row="${row}"][data-col="${col}"]`)?.focus();
  }

  on("keydown", (event) => {
    const { target } = event;
    if (event.key === "Tab") byKeyboard = true;
    if (event.altKey || event.isComposing) return;
    const plain = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const key = event.ctrlKey || event.metaKey ? `Control+${plain}` : plain;
    if ((key === "Escape" && closeMenus()) || keepsKey(target, key)) return;
    const button = [...document.querySelectorAll("[data-keys]")].find((one) => one.dataset.keys.split(" ").includes(key));
    if (byKeyboard && target.dataset.row && key in SQUARE_MOVES) moveAmongSquares(target, SQUARE_MOVES[key]);
    else if (key === "F5" && page().matches(".present")) fillScreen(); // A clicker's start button.
    else if (key === "?" && byId("keys")) byId("keys").open = !byId("keys").open;
    else if (button?.id === "play") event.repeat || play(!playing);
    else if (button) {
      // Otherwise the browser would draw a focus ring on whatever the mouse last clicked.
      if (!byKeyboard) target.blur();
      perform(button.value);
    } else return;
    event.preventDefault();
  });
  // Firefox presses a focused button when Space comes up, whatever became of it going down.
  on("keyup", (event) => event.key === " " && byId("play") && !keepsKey(event.target, "Space") && event.preventDefault());

  on("fullscreenchange", () => !document.fullscreenElement && page().matches(".present") && act("present=0"));

  // Play

  let playing = false;
  let ticker = null;

  function play(wanted) {
    playing = wanted;
    document.documentElement.classList.toggle("playing", playing);
    clearTimeout(ticker);
    if (!playing) return;
    act("go=play");
    tick();
  }

  function tick() {
    ticker = setTimeout(() => {
      if (idle()) act("go=next");
      tick();
    }, 1000 / Number(byId("speed").value));
  }

  // After each reply

  function showCurrentRung() {
    for (const rung of document.querySelectorAll(".ladder .current")) {
      const ladder = rung.closest(".ladder");
      const lowest = rung.offsetTop + rung.offsetHeight - ladder.clientHeight;
      ladder.scrollTop = Math.max(lowest, Math.min(ladder.scrollTop, rung.offsetTop));
    }
  }

  function flyPieces() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const piece of document.querySelectorAll("[data-from]")) {
      const [from, to] = [byId(piece.dataset.from), piece.parentElement].map((place) => place.getBoundingClientRect());
      const [x, y] = [from.left - to.left, from.top - to.top];
      const path = [`${x}px ${y}px`, `${x / 2}px ${y / 2 - 0.7 * to.width}px`, "0 0"];
      piece.animate({ translate: path }, { duration: 450, easing: "ease-in-out" });
    }
  }

  on("tromino:shown", ({ detail }) => {
    if (playing && idle() && byId("controls").hasAttribute("data-ended")) play(false);
    // A morph leaves a focused field as it is.
    for (const field of [byId("slider"), byId("step")]) {
      if (field && field !== editing && !dragging && idle()) field.value = field.defaultValue;
    }
    showCurrentRung();
    if (detail.changed && detail.batch.some((action) => /^(go=next|lift=)/.test(action))) flyPieces();
  });
  showCurrentRung();

  // Pointing at a call outlines its sub-board.

  function outline(call) {
    const box = document.querySelector(".pointed");
    if (!box || !(call || box.hasAttribute("width"))) return;
    if (!call) return box.removeAttribute("width");
    const numbers = (text) => text.split(" ").map(Number);
    const [top, left, size] = numbers(call.dataset.region);
    const [viewTop, viewLeft, viewSize] = numbers(box.ownerSVGElement.dataset.view);
    const percent = (squares) => Math.max(-5, Math.min(105, (100 * squares) / viewSize));
    const [x, y] = [percent(left - viewLeft), percent(top - viewTop)];
    const [width, height] = [percent(left + size - viewLeft) - x, percent(top + size - viewTop) - y];
    for (const [name, value] of Object.entries({ x, y, width: Math.max(width, 1), height: Math.max(height, 1) })) {
      box.setAttribute(name, `${value}%`);
    }
  }
  for (const type of ["pointerover", "focusin"]) on(type, ({ target }) => outline(target.closest("[data-region]")));
})();
