// The htmx extension for requests that replace #page. htmx queues them, as page.html says. This
// applies each action to the page as it is when its turn comes, answers it from the steps that
// were fetched ahead if it can, and asks again while the server is away.
(() => {
  const { address, announce, page, waiting } = tromino;
  const RETRY_MS = 1000;
  const SILENCE_MS = 4000;

  /** A button sends `do=go=next`, and typed fields send `do.row=3` and so on. An address has neither. */
  function actionIn(values) {
    if (values.has("do")) return values.get("do");
    const typed = [...values].filter(([name]) => name.startsWith("do."));
    return String(new URLSearchParams(typed.map(([name, value]) => [name.slice(3), value])));
  }

  const isSeek = (request) => request?.action.startsWith("step=");

  /** Next at the last step, Back at the first, or a place that the slider has already moved on from. */
  function isPointless({ action, dropped }) {
    const atEnd = ahead.isWay(action) && document.querySelector(`#controls [value="${action}"][data-idle]`);
    return dropped || atEnd || (isSeek(waiting[0]) && isSeek(waiting[1]));
  }

  /** What htmx gets in place of fetch(). */
  async function answer(request) {
    const { action, from, url } = request;
    if (ahead.isWay(action) && !ahead.held(from, action)) await ahead.arriving();
    const held = ahead.held(from, action);
    request.held = Boolean(held);
    const reply = held ?? (await insist(request));
    if (!reply) throw new DOMException("Given up for a step that is held", "AbortError");
    if (!reply.address) {
      // An error page is best seen whole.
      for (const other of waiting) other.dropped = true;
      location.assign(url);
      throw new DOMException("Replaced by an error page", "AbortError");
    }
    if (!held) ahead.keep(from, action, reply);
    return new Response(reply.html);
  }

  /**
   * Ask until the server answers. A request is an address plus an action, so asking again cannot
   * count a press twice. Returns null if it is given up, so as not to block steps that are held.
   */
  async function insist(request) {
    for (;;) {
      const asked = ahead.load(request.url).catch(() => ({}));
      let reply = null;
      while (!(reply = await Promise.race([asked, htmx.timeout(SILENCE_MS)]))) {
        if (blocksHeldStep()) return giveUp();
      }
      // A proxy answers 404 or 502 for a server that is away.
      if (reply.address || (reply.status >= 400 && reply.status <= 500 && reply.status !== 404)) return reply;
      const busySeconds = reply.status === 503 && Number(reply.headers.get("Retry-After"));
      tromino.notify(busySeconds ? "busy" : "offline");
      const again = performance.now() + RETRY_MS * (busySeconds || 1);
      while (performance.now() < again) {
        if (request.dropped || (!busySeconds && blocksHeldStep())) return giveUp();
        await htmx.timeout(50);
      }
    }
  }

  const blocksHeldStep = () => waiting.slice(1).some((later) => ahead.held(address(), later.action));

  function giveUp() {
    tromino.notify("offline");
    return null;
  }

  htmx.registerExtension("tromino", {
    htmx_config_request(_element, { ctx }) {
      if (ctx.target !== page() || ctx.request.method !== "GET") return true;
      const action = actionIn(ctx.request.body);
      if (action && !announce("action", { action })) return false;
      ctx.tromino = { action };
      waiting.push(ctx.tromino);
      return true;
    },

    htmx_before_request(_element, { ctx }) {
      const request = ctx.tromino;
      if (!request) return true;
      if (isPointless(request)) return false;
      // The presses ahead of this one have changed the page since it was queued.
      request.from = address();
      request.url = request.action ? ahead.withActions(request.from, [request.action]) : ctx.request.action;
      ctx.fetch = () => answer(request);
      return true;
    },

    htmx_after_swap(_element, { ctx }) {
      if (!ctx.tromino) return;
      const { action, from, held } = ctx.tromino;
      if (document.documentElement.lang !== page().lang) document.documentElement.lang = page().lang;
      const overtaken = waiting.slice(1).some((later) => !later.action);
      announce("shown", { action, held, overtaken, changed: address() !== from });
    },

    htmx_finally_request(_element, { ctx }) {
      if (!ctx.tromino) return;
      waiting.splice(waiting.indexOf(ctx.tromino), 1);
      if (!waiting.length) announce("idle");
    },
  });
})();
