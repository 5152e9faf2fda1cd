// Sends actions to the server, in order and exactly once, and keeps the address up to date.
// The server works out what each action means: this file knows no rule of any lesson.
"use strict";

const tromino = (() => {
  const page = () => document.getElementById("page");
  const waiting = [];
  let sending = false;
  let reply = null;

  /** Queue an action, such as "go=next". Of seeks that have not left yet, only the last counts. */
  function act(action) {
    if (action.startsWith("step=") && waiting.at(-1)?.startsWith("step=")) waiting.pop();
    waiting.push(action);
    send();
  }

  async function send() {
    if (sending || !waiting.length) return;
    sending = true;
    const batch = waiting.splice(0, Number(page().dataset.batch));
    const before = page().dataset.address;
    const url = before + batch.map((one) => `&do=${encodeURIComponent(one)}`).join("");
    // A request is an address plus actions, so sending it again can never count a press twice.
    while (!(await request(url))) {
      const busy = reply?.status === 503 && reply.headers.get("Retry-After");
      document.getElementById("busy").hidden = !busy;
      document.getElementById("offline").hidden = Boolean(busy);
      await htmx.timeout(1000 * (Number(busy) || 1));
    }
    sending = false;
    if (document.documentElement.lang !== page().lang) document.documentElement.lang = page().lang;
    keepAddress();
    const detail = { batch, changed: page().dataset.address !== before };
    document.dispatchEvent(new CustomEvent("tromino:shown", { detail }));
    send();
  }

  async function request(url) {
    const held = [...document.querySelectorAll("[data-part]")].map((part) => part.dataset.part);
    reply = null;
    await htmx.ajax("GET", url, {
      target: "#page",
      swap: "outerMorph",
      headers: { "Tromino-Parts": held.join(" ") },
    });
    if (reply?.headers.has("Tromino-Page")) return true;
    // Anything but an absent or busy server is an error page, best seen whole.
    if (reply && reply.status >= 400 && reply.status <= 500 && reply.status !== 404) location.assign(url);
    return false;
  }

  htmx.registerExtension("tromino", {
    htmx_after_request(_, { ctx }) {
      reply = ctx.response;
      return reply.headers.has("Tromino-Page");
    },
    htmx_before_morph_node: (_, { oldNode, newNode }) => !newNode.hasAttribute("data-kept") && !oldNode.isEqualNode(newNode),
    // No element has hx- attributes, so there is no need to search a thousand squares for them.
    htmx_before_process: () => false,
  });

  // Browsers ration replaceState (Safari to 100 in 30 s), so a long burst gets two writes a second.
  let writes = [];
  let timer = null;

  function writeAddress() {
    clearTimeout(timer);
    timer = null;
    writes.push(performance.now());
    history.replaceState(null, "", page().dataset.address);
  }

  function keepAddress() {
    writes = writes.filter((time) => time > performance.now() - 30000);
    // Never at once: a write is slow enough to delay the step's first paint.
    timer ??= setTimeout(writeAddress, writes.length < 30 ? 40 : 500);
  }

  // Before a link or a reload leaves the page, so that it comes back to the same step.
  for (const type of ["click", "keydown"]) {
    document.addEventListener(type, (event) => {
      const leaving = event.key === "F5" || event.ctrlKey || event.metaKey || event.target.closest("a");
      if (timer && leaving) writeAddress();
    });
  }
  // A posted form's settings are in its body, where a reload of the bare address would miss them.
  const posted = document.getElementById("state")?.method === "post";
  if (posted && location.hash) addEventListener("load", keepAddress);

  return { act, page, idle: () => !sending && !waiting.length };
})();
