// Keeps the browser's address up to date. A new board makes a history entry, and a step does not.
// htmx's own history would write at every step, and browsers ration that (Safari to 100 in 30 s).
(() => {
  const { address, announce, page } = tromino;
  if (!page()?.dataset.address) return;
  const RATION_MS = 30000;
  const here = () => ({ address: address(), landmark: `${address().split("?")[0]} ${page().dataset.landmark}` });
  let latest = here();
  /** Whether Back or Forward has been pressed, and its page has not come yet. */
  let returning = false;
  let writeTimes = [];
  let timer = null;

  function write(method) {
    clearTimeout(timer);
    timer = null;
    // A page that follows a class cancels this, and keeps the class's address.
    if (!announce("address")) return;
    writeTimes.push(performance.now());
    history[method](null, "", latest.address);
  }

  function flush() {
    if (timer) write("replaceState");
  }

  /** Never at once: a write is slow enough to delay the step's paint. A long burst gets two a second. */
  function replaceSoon() {
    writeTimes = writeTimes.filter((time) => time > performance.now() - RATION_MS);
    timer ??= setTimeout(flush, writeTimes.length < 30 ? 40 : 500);
  }

  on("tromino:shown", ({ detail }) => {
    if (detail.action) returning = false;
    // Starting an exercise again throws work away, so Back must bring it back.
    const restarted = detail.changed && detail.action === "go=again";
    const isNew = !returning && (restarted || here().landmark !== latest.landmark) && writeTimes.length < 80;
    if (isNew) flush();
    [latest, returning] = [here(), false];
    if (isNew) write("pushState");
    else replaceSoon();
  });

  // Before a link or a reload leaves the page, so that it comes back to the same step.
  for (const type of ["click", "keydown"]) {
    on(type, (event) => {
      if (event.key === "F5" || event.ctrlKey || event.metaKey || event.target.closest("a")) flush();
    });
  }

  // Back and Forward keep the language, the theme and the other settings that this tab has chosen.

  function chosenSettings(change) {
    try {
      const chosen = { ...JSON.parse(sessionStorage.getItem("tromino-settings")), ...change };
      sessionStorage.setItem("tromino-settings", JSON.stringify(chosen));
      return chosen;
    } catch {
      return {}; // The browser blocks storage.
    }
  }

  on("tromino:shown", ({ detail }) => {
    const [name, value] = detail.action.split("=");
    if (page().dataset.lasting.split(" ").includes(name)) chosenSettings({ [name]: value });
  });

  function returnToEntry() {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(chosenSettings())) url.searchParams.set(name, value);
    const wanted = url.pathname + url.search;
    if ((wanted === latest.address && !returning) || byId("state").method === "post") return;
    clearTimeout(timer);
    [timer, returning] = [null, true];
    tromino.show(wanted);
  }

  addEventListener("popstate", returnToEntry);
  addEventListener("pageshow", ({ persisted }) => {
    const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    const following = document.documentElement.matches(".following");
    if (cameBack && !following && Object.keys(chosenSettings()).length) returnToEntry();
  });
})();
