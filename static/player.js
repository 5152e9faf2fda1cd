// Play, the slider, and how many steps to keep fetched ahead.
(() => {
  const { act, idle, waiting } = tromino;
  const root = document.documentElement;
  const RESERVE = 5;
  /** Play rides out a gap in the network of this long. */
  const HICCUP_SECONDS = 1.4;
  /** Each step ahead is one action in a request, and the server takes 50 at most. */
  const MOST_AHEAD = 40;
  const AFTER_PAINT_MS = 25;
  const speed = () => Number(byId("speed").value);
  const ended = () => byId("controls").hasAttribute("data-ended");

  // Play

  let playing = false;
  let ticking = false;
  let ticker = null;

  function play(wanted) {
    playing = wanted;
    root.classList.toggle("playing", playing);
    clearTimeout(ticker);
    if (playing) tick(performance.now(), ended() ? "go=start" : "go=next");
  }

  /** Each beat is timed from the one that was due, so that delays do not add up. */
  function tick(due, action) {
    if (!byId("controls")) return play(false);
    ticking = true;
    if (idle() && !document.hidden) act(action);
    ticking = false;
    const next = Math.max(due + 1000 / speed(), performance.now());
    if (playing) ticker = setTimeout(() => tick(next, "go=next"), next - performance.now());
  }

  on("click", ({ target }) => target.closest("#play") && play(!playing));
  on("tromino:action", ({ detail }) => !ticking && /^(go|step|k|n)=/.test(detail.action) && play(false));
  on("tromino:idle", () => playing && byId("controls") && ended() && play(false));
  for (const type of ["popstate", "pagehide"]) addEventListener(type, () => play(false));

  // The slider and the step's field

  let editing = null;
  let dragging = false;

  on("pointerdown", ({ target }) => (dragging = target.id === "slider"));
  for (const type of ["pointerup", "pointercancel"]) on(type, () => (dragging = false));

  on("focusin", ({ target }) => {
    if (target.id !== "step") return;
    play(false);
    target.select(); // Typing replaces the number, so that no comma is left in the wrong place.
  });
  on("input", ({ target }) => target.id === "step" && (editing = target));
  on("submit", () => (editing = null), true);
  // A phone's number pad may have no Enter.
  on("focusout", ({ target }) => editing === target && target.form.requestSubmit());

  // A morph leaves a focused field as it is.
  on("tromino:idle", () => {
    for (const field of document.querySelectorAll("#slider, #step")) {
      if (field !== editing && !dragging && field.value !== field.defaultValue) field.value = field.defaultValue;
    }
  });

  // Fetching ahead

  let way = "go=next";
  let pause = null;

  /** Have a reserve ready in the direction of travel, and one step the other way. */
  function fetchAhead() {
    const slider = byId("slider");
    // On a phone that follows a class, the next steps would give a question's answer away.
    if (!slider || dragging || document.hidden || root.matches(".following")) return;
    if (waiting.some(({ action }) => !ahead.isWay(action))) return;
    ahead.prepare(way);
    const step = Number(slider.defaultValue);
    const left = { "go=next": Number(slider.max) - step, "go=back": step };
    const other = way === "go=next" ? "go=back" : "go=next";
    const reserve = Math.max(RESERVE + waiting.length, playing ? Math.ceil(HICCUP_SECONDS * speed()) : 0);
    if (!ahead.want(way, Math.min(reserve, MOST_AHEAD, left[way]))) ahead.want(other, Math.min(1, left[other]));
  }

  function fetchAfterPaint() {
    pause ??= setTimeout(() => {
      pause = null;
      fetchAhead();
    }, AFTER_PAINT_MS);
  }

  on("tromino:shown", ({ detail }) => {
    way = detail.action === "go=back" ? "go=back" : "go=next";
    fetchAfterPaint();
  });
  for (const type of ["tromino:fetched", "tromino:online", "visibilitychange", "pointerup"]) on(type, fetchAfterPaint);
  fetchAhead();
})();
