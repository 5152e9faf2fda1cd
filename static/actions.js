// The htmx extension for requests that replace #page. htmx queues them, as page.html says. This
// applies each action to the page as it is when its turn comes, answers it from the steps that
// were fetched ahead if it can, and asks again while the server is away.
(() => {
  const { address, announce, page, waiting } = tromino;
  const RETRY_MS = 1000;
  const SILENCE_MS = 4000;
  const GLANCE_MS = 50;
  const AFTER_PAINT_MS = 25;

  /** A button sends `do=go=next`, and typed fields send `do.row=3` and so on. Returns "" for a plain link. */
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
    if (!reply || request.dropped) throw new DOMException("The request was given up", "AbortError");
    if (!reply.address) {
      // The reply is an error page, which has no #page to step. Let the browser load it.
      for (const other of waiting) other.dropped = true;
      location.assign(url);
      throw new DOMException("Replaced by an error page", "AbortError");
    }
    if (!held) ahead.keep(from, action, reply);
    // Reading a real body takes a task of its own, so the step would miss the frame that follows the key.
    return Object.assign(new Response(), { text: async () => reply.html });
  }

  /**
   * Ask until the server answers. A request is an address plus an action, so asking again cannot
   * count a press twice. Returns null if the request is given up.
   */
  async function insist(request) {
    for (;;) {
      const asked = ahead.load(request.url).catch(() => ({ status: 0 }));
      const reply = await unlessGivenUp(request, asked, SILENCE_MS);
      if (!reply || reply.address || isErrorPage(reply)) return reply;
      const busySeconds = reply.status === 503 && Number(reply.headers.get("Retry-After"));
      tromino.notify(busySeconds ? "busy" : "offline");
      const pause = htmx.timeout(RETRY_MS * (busySeconds || 1)).then(() => true);
      if (!(await unlessGivenUp(request, pause, busySeconds ? Infinity : 0))) return null;
    }
  }

  /** A 404 or a 502 is what a proxy says of a server that is away. */
  const isErrorPage = ({ status }) => status >= 400 && status <= 500 && status !== 404;

  /**
   * The promise's result, or null if the request is given up first: because it is no longer wanted,
   * or because it has kept a press whose step is held waiting for `patienceMs`.
   */
  async function unlessGivenUp(request, promise, patienceMs) {
    const deadline = performance.now() + patienceMs;
    while (!request.dropped) {
      const result = await Promise.race([promise, htmx.timeout(GLANCE_MS)]);
      if (result) return result;
      const blocksHeldStep = waiting.slice(1).some((later) => ahead.held(address(), later.action));
      if (blocksHeldStep && performance.now() > deadline) {
        tromino.notify("offline");
        break;
      }
    }
    return null;
  }

  let api = null;

  htmx.registerExtension("tromino", {
    init(given) {
      api = given;
    },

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

    // Parsing a large board, and searching it for hx- attributes, would take a third of a press.
    // So a step that is parsed already is morphed in as it is, and searched once it is on screen.
    htmx_after_request(_element, { ctx }) {
      if (!ctx.tromino) return;
      ctx.tromino.parsed = ahead.takeParsed(ctx.text);
      if (ctx.tromino.parsed) Object.assign(ctx, { text: "", swap: "parsedMorph" });
    },

    handle_swap(style, target) {
      if (style !== "parsedMorph") return false;
      const { fragment, title } = waiting[0].parsed;
      api.morph(target, fragment, false);
      if (document.title !== title) document.title = title;
      setTimeout(() => htmx.process(page()), AFTER_PAINT_MS);
      return [];
    },

    htmx_after_swap(_element, { ctx }) {
      if (!ctx.tromino) return;
      const { action, from, held } = ctx.tromino;
      if (document.documentElement.lang !== page().lang) document.documentElement.lang = page().lang;
      announce("shown", { action, held, changed: address() !== from });
    },

    htmx_finally_request(_element, { ctx }) {
      if (!ctx.tromino) return;
      waiting.splice(waiting.indexOf(ctx.tromino), 1);
      if (!waiting.length) announce("idle");
    },
  });
})();
