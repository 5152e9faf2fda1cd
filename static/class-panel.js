// What the teacher and a phone share. htmx makes every request, from the attributes in
// templates/pages/classroom/. This file remembers the tab's class, and deals with failed requests.
const classroom = (() => {
  const PERSONAL = ["lang", "theme", "speed", "present", "embed"];
  const MEMBER = "tromino-class";
  const root = document.documentElement;
  const panel = () => byId("class");
  const role = () => panel()?.dataset.role;
  const overlay = () => document.querySelector("#class .overlay");
  const isPersonal = (action) => PERSONAL.includes(action.split("=")[0]);

  /** Read or write "localStorage" or "sessionStorage". A browser may block either. */
  function stored(storage, key, value) {
    try {
      if (value !== undefined) window[storage].setItem(key, JSON.stringify(value));
      return JSON.parse(window[storage].getItem(key));
    } catch {
      return null;
    }
  }

  /** This screen's own language, theme and so on. */
  function personal() {
    const fields = new URLSearchParams(tromino.address().split("?")[1]);
    return new URLSearchParams([...fields].filter(([name]) => PERSONAL.includes(name)));
  }

  /** Show the step that the class is on. */
  function catchUp() {
    tromino.show([panel().dataset.address, String(personal())].filter(Boolean).join("&"));
  }

  function arrange() {
    if (role() !== "phone") root.classList.remove("following", "class-folded");
    root.classList.toggle("in-class", Boolean(panel()));
    root.classList.toggle("class-covered", Boolean(overlay()) && !root.matches(".class-folded"));
  }

  function removePanel() {
    byId("classroom").replaceChildren();
    root.classList.remove("class-stalled");
    arrange();
  }

  function remember(member) {
    stored("sessionStorage", MEMBER, member);
    stored("localStorage", MEMBER, member);
  }

  /** Take this tab, and any new tab, out of the class. */
  function forget() {
    if (root.matches(".following")) history.replaceState(null, "", tromino.address());
    remember(null);
    removePanel();
  }

  /** Listen to an htmx event, for the requests that these elements make for a panel. */
  function onRequest(type, listener, sources = "*") {
    on(`htmx:${type}`, (event) => {
      const { ctx } = event.detail;
      if (ctx?.target === byId("classroom") && ctx.sourceElement.matches(sources)) listener(ctx, event);
    });
  }

  /** Whether the server dealt with a request. If it did not, it is worth sending again. */
  const wasHandled = (ctx) => Boolean(ctx.response?.headers.has("Tromino-Class")) && ctx.response.status < 500;

  onRequest("config:request", ({ sourceElement, request }, event) => {
    // An error page, an iframe and a page for printing are never part of a class.
    const canJoin = tromino.page()?.matches("[data-address]:not(.embed, .printed)") || panel();
    if (!canJoin || (sourceElement.id === "class-poll" && document.hidden)) return event.preventDefault();
    if (personal().has("lang")) request.action += `?lang=${personal().get("lang")}`;
  });

  // A tab keeps its own role. A new tab is outside the class that the browser's other tabs are in.
  onRequest("config:request", ({ request }, event) => {
    const member = stored("sessionStorage", MEMBER) ?? { ...stored("localStorage", MEMBER), role: "outside" };
    if (panel() || !member.code) event.preventDefault();
    request.body = new URLSearchParams(member);
  }, "#class-recall");

  // When a poll gets through, send again any change or answer that failed.
  onRequest("finally:request", (ctx) => {
    const form = document.querySelector(".class-stalled #class form[hx-post]");
    if (form && wasHandled(ctx)) htmx.trigger(form, "resend");
  }, "#class-poll");

  onRequest("error", () => tromino.notify("offline"));

  onRequest("after:request", ({ sourceElement, response, text }, event) => {
    // A reply that comes after the panel was removed must not bring it back.
    if (!sourceElement.isConnected) return event.preventDefault();
    const isOurs = response.headers.has("Tromino-Class");
    if (isOurs && response.status < 400) return;
    event.preventDefault();
    if (!isOurs) return tromino.notify("offline");
    const isGone = response.status === 403 || response.status === 404;
    // A tab that is reopened after its class has been forgotten needs no message.
    if (sourceElement.id !== "class-recall" || !isGone) tromino.notify("refused", text);
    if (isGone) forget();
  });

  /** Set up a panel that has just arrived. */
  function settle() {
    if (role() === "teacher" || role() === "phone") remember({ code: panel().dataset.code, role: role() });
    for (const time of document.querySelectorAll("time.local")) {
      time.textContent = new Date(time.dateTime).toLocaleString(root.lang, { dateStyle: "medium", timeStyle: "short" });
    }
    arrange();
  }

  let shown = {};
  onRequest("before:swap", () => (shown = { ...panel()?.dataset }));
  onRequest("after:swap", ({ sourceElement, text }) => {
    if (!text) return sourceElement.id === "class-recall" && forget();
    tromino.announce("class", { before: shown });
    settle();
  });

  on("click", ({ target }) => {
    if (target.id === "start-class") {
      byId("share-menu").open = false;
    } else if (target.closest("#class [data-forget]")) {
      forget();
    } else if (target.id === "class-cancel") {
      removePanel();
      htmx.trigger("#class-recall", "recall");
    }
  });

  // While a question covers the page, the page waits, and Play stops.
  on("tromino:action", (event) => {
    if (!root.matches(".class-covered") || isPersonal(event.detail.action)) return;
    event.preventDefault();
    if (!root.matches(".playing")) return;
    event.stopImmediatePropagation();
    byId("play").click();
  });

  // The choice of a network holds for Share and for a class alike.
  on("change", ({ target }) => {
    if (!target.matches("[data-network]")) return;
    document.cookie = `tromino-network=${target.value}; path=/; max-age=31536000; samesite=lax`;
    tromino.announce("network");
  });

  settle();
  return { arrange, catchUp, forget, isPersonal, onRequest, overlay, panel, personal, role, stored, wasHandled };
})();
