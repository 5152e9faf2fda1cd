// The teacher's side of a class: telling the server each step, and the clicker's three buttons.
(() => {
  const { catchUp, onRequest, overlay, panel, role, wasHandled } = classroom;
  const { address } = tromino;
  const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", b: "blank", B: "blank", ".": "blank" };
  const root = document.documentElement;
  const teaching = () => role() === "teacher";
  const playing = () => root.matches(".playing");
  /** The last change did not get through. The page then steps without waiting for the class. */
  const stalled = () => root.matches(".class-stalled");
  const buttonFor = (press) => panel().querySelector(`[data-press~="${press}"]`);
  /** The clicker's presses that wait for the one before to have its effect. */
  const presses = [];
  let sending = 0;
  let toldAddress = null;
  let failedButton = null;
  let passingOn = false;

  function stopPlaying() {
    if (playing()) byId("play").click();
  }

  /** Have the page carry out an action, as it would outside a class. */
  function passOn(action) {
    passingOn = true;
    tromino.act(action);
    passingOn = false;
  }

  function carryOut(press) {
    const button = buttonFor(press);
    const usual = press === "blank" ? document.querySelector('#page [data-keys~="b"]')?.value : `go=${press}`;
    failedButton = null;
    if (button) button.click();
    else if (usual) passOn(usual);
  }

  const mustTell = () => toldAddress !== address() && !stalled();
  const mustWait = () => !tromino.idle() || (sending > 0 && !stalled());

  /** The class hears of each step before the next press, since a step may bring up a question. */
  function advance() {
    if (!teaching()) return;
    while (teaching() && !mustWait() && !mustTell() && presses.length) carryOut(presses.shift());
    if (teaching() && !mustWait() && mustTell()) htmx.trigger("#class-steer", "steer");
    root.classList.toggle("class-sending", teaching() && sending + presses.length > 0);
  }

  /** Take a press away from the page, unless the class has no reason to handle it. */
  function takeOver(press, event) {
    const isForClass = buttonFor(press) || overlay() || presses.length || mustWait() || mustTell();
    if (!isForClass) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // A held key must not run through a question, nor build up a queue.
    if (event.repeat && (overlay() || buttonFor(press) || presses.length)) return;
    presses.push(press);
    advance();
  }

  on("keydown", (event) => {
    if (!teaching() || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.matches("textarea, input:not([type]), select") && !event.key.startsWith("Page")) return;
    // Space would start Play behind the overlay.
    if (event.key === " " && overlay()) event.stopImmediatePropagation();
    else if (event.key in KEYS) takeOver(KEYS[event.key], event);
  }, true);
  on("keyup", (event) => event.key === " " && teaching() && overlay() && event.stopImmediatePropagation(), true);

  on("tromino:action", (event) => {
    const isNextButton = event.detail.action === "go=next" && !passingOn && !playing();
    if (teaching() && isNextButton && !overlay()) takeOver("next", event);
  });

  // The second half of a double click would land on whatever took the button's place.
  on("click", (event) => event.detail > 1 && event.target.closest("#class-steer button") && event.preventDefault(), true);

  const isChange = (ctx) => ctx.sourceElement.id === "class-steer";

  onRequest("config:request", (ctx) => {
    if (ctx.sourceElement.matches("#class-start, #class-anew")) ctx.request.body.set("address", address());
    if (!isChange(ctx)) return;
    sending += 1;
    // A copy, because the next panel can give the same element another meaning.
    ctx.button = ctx.request.submitter?.cloneNode();
  });

  // A change may have waited in htmx's queue, so it takes its values only as it leaves.
  onRequest("before:request", (ctx) => {
    if (!isChange(ctx)) return;
    ctx.request.body.set("address", address());
    ctx.request.body.set("version", ctx.sourceElement.dataset.version);
  });

  function finishChange(ctx) {
    sending -= 1;
    root.classList.toggle("class-stalled", !wasHandled(ctx));
    failedButton = (stalled() && ctx.button) || null;
    if (!stalled()) toldAddress = ctx.request.body.get("address");
    if (ctx.button?.matches("[data-then-step]") && !overlay()) passOn("go=next");
  }

  /** After a poll has got through, repeat the change that did not. */
  function retry() {
    const button = [...panel().querySelectorAll("button")].find((one) => one.cloneNode().isEqualNode(failedButton));
    if (button) button.click();
    else htmx.trigger("#class-steer", "steer");
  }

  onRequest("finally:request", (ctx) => {
    if (isChange(ctx)) finishChange(ctx);
    else if (teaching() && stalled() && wasHandled(ctx)) retry();
    advance();
  });

  on("tromino:class", ({ detail: { before } }) => {
    if (role() === "phone" || role() === "outside") return;
    if (overlay()) stopPlaying();
    if (before.role === role()) return;
    byId("share-menu")?.removeAttribute("open");
    root.classList.remove("following", "class-folded");
    takeUp();
  });

  /** An open question is worth more than the step that this tab happens to be on. */
  function takeUp() {
    toldAddress = null;
    if (teaching() && ["asking", "discussing", "revealed"].includes(panel().dataset.phase)) catchUp();
  }

  on("tromino:idle", advance);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || !teaching()) return;
    takeUp();
    advance();
  });
})();
