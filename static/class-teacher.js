// The teacher's side of a class: telling the server each step, and the clicker's three buttons.
(() => {
  const { catchUp, onRequest, overlay, panel, role, wasHandled } = classroom;
  const { address, idle } = tromino;
  const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", b: "blank", B: "blank", ".": "blank" };
  const root = document.documentElement;
  const teaching = () => role() === "teacher";
  const buttonFor = (press) => panel().querySelector(`[data-press~="${press}"]`);
  const stopPlaying = () => root.matches(".playing") && byId("play").click();
  const presses = [];
  let sending = 0;
  let toldAddress = null;
  /** The values of a change that did not get through. Until it does, steps do not wait for the class. */
  let unsent = null;
  let passingOn = false;

  // The clicker

  const mustTell = () => toldAddress !== address() && !unsent;
  const mustWait = () => !idle() || (sending > 0 && !unsent);

  /** Press the panel's button for this press. If it has none, do what the page would do. */
  function carryOut(press) {
    const usual = press === "blank" ? document.querySelector('#page [data-keys~="b"]')?.value : `go=${press}`;
    if (buttonFor(press)) buttonFor(press).click();
    else if (usual) passOn(usual);
  }

  function passOn(action) {
    passingOn = true;
    tromino.act(action);
    passingOn = false;
  }

  /** The class hears of each step before the next press, since a step may bring up a question. */
  function advance() {
    while (teaching() && !mustWait() && !mustTell() && presses.length) carryOut(presses.shift());
    if (!teaching()) return;
    if (!mustWait() && mustTell()) htmx.trigger("#class-steer", "steer");
    root.classList.toggle("class-sending", sending + presses.length > 0);
  }

  /** Queue a press, unless the page can have it at once. */
  function takeOver(press, event) {
    const isForClass = buttonFor(press) || overlay() || presses.length;
    if (!isForClass && !mustWait() && !mustTell()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // A held key must not run through a question, nor build up a queue.
    if (!(event.repeat && isForClass)) presses.push(press);
    stopPlaying();
    advance();
  }

  on("keydown", (event) => {
    const isTyping = event.target.matches("textarea, input:not([type]), select") && !event.key.startsWith("Page");
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (teaching() && event.key in KEYS && !isTyping && !isShortcut) takeOver(KEYS[event.key], event);
  }, true);

  on("tromino:action", (event) => {
    const isNextButton = event.detail.action === "go=next" && !passingOn && !root.matches(".playing");
    if (teaching() && isNextButton) takeOver("next", event);
  });
  on("tromino:idle", advance);

  // The second half of a double click would land on whatever took the button's place.
  on("click", (event) => event.detail > 1 && event.target.closest("#class-steer button") && event.preventDefault(), true);

  // Changes to the class

  onRequest("config:request", ({ request }) => {
    sending += 1;
    if (request.submitter) stopPlaying();
  }, "#class-steer");

  // A request may have waited in htmx's queue, so it takes these values only as it leaves.
  onRequest("before:request", ({ request, sourceElement, sourceEvent }) => {
    // A press is repeated only on the step at which it was made.
    if (sourceEvent.type === "resend" && unsent?.get("address") === address()) request.body = unsent;
    else request.body.set("version", sourceElement.dataset.version ?? "");
    request.body.set("address", address());
  }, "#class-steer, #class-start, #class-anew");

  onRequest("finally:request", (ctx) => {
    sending -= 1;
    unsent = wasHandled(ctx) ? null : ctx.request.body;
    toldAddress = ctx.request.body.get("address");
    root.classList.toggle("class-stalled", Boolean(unsent));
    advance();
  }, "#class-steer");

  // The server sends this event after Continue, in an HX-Trigger header.
  on("class-continue", () => passOn("go=next"));

  /** Start teaching from this tab. If a question is open, go to its step rather than put it aside. */
  function takeCharge() {
    toldAddress = null;
    if (["asking", "discussing", "revealed"].includes(panel().dataset.phase)) catchUp();
    advance();
  }

  on("tromino:class", ({ detail: { before } }) => teaching() && before.role !== "teacher" && takeCharge());
  addEventListener("pageshow", ({ persisted }) => persisted && teaching() && takeCharge());
})();
