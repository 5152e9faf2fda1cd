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
    root.classList.toggle("in-class", Boolean(panel()));
    root.classList.toggle("class-covered", Boolean(overlay()) && !root.matches(".class-folded"));
  }

  function removePanel() {
    byId("classroom").replaceChildren();
    root.classList.remove("following", "class-folded", "class-stalled");
    arrange();
  }

  /** Take this tab, and any new tab, out of the class. */
  function forget() {
    if (root.matches(".following")) history.replaceState(null, "", tromino.address());
    stored("sessionStorage", MEMBER, null);
    stored("localStorage", MEMBER, null);
    removePanel();
  }

  /** The class to ask for on loading. A tab keeps its own role, and a new tab is outside. */
  function remembered() {
    const ofBrowser = stored("localStorage", MEMBER);
    return stored("sessionStorage", MEMBER) ?? (ofBrowser && { code: ofBrowser.code, role: "outside" });
  }

  /** Listen to an htmx event, for the requests of a class only. */
  function onRequest(type, listener) {
    on(`htmx:${type}`, (event) => {
      if (event.detail.ctx?.target === byId("classroom")) listener(event.detail.ctx, event);
    });
  }

  /** Whether the server dealt with a request. If it did not, it is worth sending again. */
  const wasHandled = (ctx) => Boolean(ctx.response?.headers.has("Tromino-Class")) && ctx.response.status < 500;

  onRequest("config:request", ({ sourceElement, request }, event) => {
    // An error page, an iframe and a page for printing are never part of a class.
    const canJoin = tromino.page()?.matches("[data-address]:not(.embed, .printed)") || panel();
    if (!canJoin || (sourceElement.id === "class-poll" && document.hidden)) return event.preventDefault();
    if (personal().has("lang")) request.action += `?lang=${personal().get("lang")}`;
    if (sourceElement.id !== "class-recall") return;
    const member = remembered();
    if (panel() || !member?.code) return event.preventDefault();
    request.body.set("code", member.code);
    request.body.set("role", member.role);
  });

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

  function remember() {
    if (role() !== "teacher" && role() !== "phone") return;
    const member = { code: panel().dataset.code, role: role() };
    stored("sessionStorage", MEMBER, member);
    stored("localStorage", MEMBER, member);
  }

  function showLocalTimes() {
    for (const time of document.querySelectorAll(".class-past time, .lead time")) {
      time.textContent = new Date(time.dateTime).toLocaleString(root.lang, { dateStyle: "medium", timeStyle: "short" });
    }
  }

  let shown = { ...panel()?.dataset };
  onRequest("before:swap", () => (shown = { ...panel()?.dataset }));
  onRequest("after:swap", ({ sourceElement, text }) => {
    if (!text) return sourceElement.id === "class-recall" && forget();
    remember();
    showLocalTimes();
    tromino.announce("class", { before: shown });
    arrange();
  });

  on("click", ({ target }) => {
    if (target.closest("#class [data-forget]")) {
      forget();
    } else if (target.id === "class-stay-out") {
      stored("sessionStorage", MEMBER, {});
      removePanel();
    } else if (target.id === "class-cancel") {
      removePanel();
      htmx.trigger("#class-recall", "recall");
    }
  });

  // While a question covers the page, the page waits.
  on("tromino:action", (event) => {
    if (root.matches(".class-covered") && !isPersonal(event.detail.action)) event.preventDefault();
  });

  // The choice of a network holds for Share and for a class alike.
  on("change", ({ target }) => {
    if (!target.matches("[data-network]")) return;
    document.cookie = `tromino-network=${target.value}; path=/; max-age=31536000; samesite=lax`;
    tromino.announce("network");
  });

  remember();
  showLocalTimes();
  arrange();
  return { arrange, catchUp, forget, isPersonal, onRequest, overlay, panel, personal, role, stored, wasHandled };
})();
