// The notice over the page: a refusal, or that the server is away.
(() => {
  const RETRY_MS = 1000;
  let offline = false;

  /** Show the notice with this id, and no other. With no id, hide them all. */
  tromino.notify = (id, text) => {
    for (const notice of document.querySelectorAll("#notices p")) {
      notice.hidden = notice.id !== id;
      if (notice.id === id && text) notice.textContent = text;
    }
    if (id === "offline" && !offline) waitForServer();
  };

  /** Whoever raised the warning, it stays up until the server answers again, and no longer. */
  async function waitForServer() {
    offline = true;
    do await htmx.timeout(RETRY_MS);
    while (!(await serverAnswers()));
    offline = false;
    byId("offline").hidden = true;
    tromino.announce("online");
  }

  async function serverAnswers() {
    const icon = document.querySelector("link[rel=icon]").href;
    const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5 * RETRY_MS) };
    const reply = await fetch(icon, options).catch(() => null);
    // A Wi-Fi sign-in page answers every request too, but not with a picture.
    return reply?.ok && reply.headers.get("Content-Type")?.startsWith("image/");
  }

  on("tromino:shown", ({ detail }) => {
    // A step that was fetched ahead says nothing of the server, and its notices are all hidden.
    if (offline && detail.held) tromino.notify("offline");
  });
  on("htmx:error", ({ target }) => {
    if (target.id === "share") tromino.notify("offline");
  });
})();
