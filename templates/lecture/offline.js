// Shows the screens that are stored in this file, one at a time.
"use strict";
const page = document.getElementById("page");
const steps = [...document.querySelectorAll(".step")];
const KEYS = {
  "go=next": ["ArrowRight", "ArrowDown", "PageDown", " "],
  "go=back": ["ArrowLeft", "ArrowUp", "PageUp"],
  "go=start": ["Home"],
  "go=end": ["End"],
  notes: ["n", "b", "."],
  fullscreen: ["f", "p", "F5"],
};
let current = 0;
let hasFilledScreen = false;

function show(template) {
  return htmx.swap({ text: template.innerHTML, target: page.firstElementChild, swap: "outerMorph", sourceElement: page });
}

function go(step) {
  current = Math.max(0, Math.min(step, steps.length - 1));
  show(steps[current].firstElementChild).then(() => page.querySelector(".right")?.scrollIntoView({ block: "nearest" }));
  // A reload then comes back to this screen.
  location.replace(`#${steps[current].dataset.name}`);
  scrollTo(0, 0);
}

function stepNamed(name) {
  return steps.findIndex((step) => step.dataset.name === name);
}

function toggleFullScreen() {
  hasFilledScreen = true;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(() => {});
}

function tapped(mark) {
  return [...page.querySelectorAll(mark ? `[data-tapped="${mark}"]` : "[data-tapped]")];
}

function clear(squares) {
  for (const square of squares) delete square.dataset.tapped;
}

/** The stored template for a tile that has all of these squares, if there is one. */
function tileWith(squares) {
  const places = squares.map((square) => `${square.dataset.row},${square.dataset.col}`);
  const hasAll = (tile) => places.every((place) => tile.includes(place));
  const templates = [...steps[current].querySelectorAll("[data-tiles]")];
  return templates.find((template) => template.dataset.tiles.split(" ").some(hasAll));
}

/** Three taps lay a tile. If it answers a question, it is the only tile, and its verdict is shown. */
function tap(square) {
  const mark = square.dataset.tapped;
  if (mark) return clear(mark === "begun" ? [square] : tapped(mark));
  if (!tileWith([square])) return;
  if (!tileWith([...tapped("begun"), square])) clear(tapped("begun"));
  square.dataset.tapped = "begun";
  const squares = tapped("begun");
  const verdict = tileWith(squares).content.firstElementChild;
  if (verdict) clear(tapped().filter((other) => !squares.includes(other)));
  if (squares.length < 3) return;
  const unused = ["0", "1", "2", "3", "4"].find((colour) => !tapped(colour).length);
  for (const other of squares) other.dataset.tapped = unused;
  if (verdict) page.querySelector(".remark").replaceWith(verdict.cloneNode(true));
}

function perform(action, button) {
  const [name, value] = action.split("=");
  const targets = { next: current + 1, back: current - 1, start: 0, end: steps.length };
  if (name === "go") go(targets[value]);
  else if (name === "part") go(stepNamed(`${value}-0`));
  else if (name === "pick") show(steps[current].querySelector(`[data-action="${action}"]`));
  else if (name === "at") tap(button);
  else if (name === "notes") page.classList.toggle("tab-notes", !page.classList.toggle("tab-none"));
  else if (name === "fullscreen") toggleFullScreen();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest('button[name="do"]');
  if (!button) return;
  perform(button.value, button);
  // After a click with the mouse, the space bar must step, and not press this button again.
  if (event.detail) button.blur();
});

document.addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = Object.keys(KEYS).find((one) => KEYS[one].includes(key));
  const pressesButton = key === " " && event.target.matches("button");
  if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A browser fills the screen only in answer to a key, so the lecture's first press does it.
  if (action === "go=next" && !hasFilledScreen) toggleFullScreen();
  perform(action);
});

addEventListener("hashchange", () => {
  const step = stepNamed(location.hash.slice(1));
  if (step !== current) go(step);
});

// On a phone the file is read, not presented, so it opens with its notes.
if (matchMedia("(min-width: 800px) and (min-height: 480px)").matches) page.classList.add("tab-none");
else page.classList.replace("present", "tab-notes");
go(stepNamed(location.hash.slice(1)));
