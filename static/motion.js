// What moves after a step is in place. Nothing waits for any of it.
// The board's cards are moved by the style sheet, unless <html> has the class "hurried".
(() => {
  // While anything moves, a press must wait for the next frame. So quick presses get no movement.
  const HURRIED_MS = 600;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let flights = [];
  let lastShown = -Infinity;

  function flyPieces() {
    return [...document.querySelectorAll("[data-from]")].map((piece) => {
      const from = byId(piece.dataset.from).getBoundingClientRect();
      const to = piece.parentElement.getBoundingClientRect();
      const x = from.left - to.left;
      const y = from.top - to.top;
      const path = [`${x}px ${y}px`, `${x / 2}px ${y / 2 - 0.7 * to.width}px`, "0 0"];
      return piece.animate({ translate: path }, { duration: 450, easing: "ease-in-out" });
    });
  }

  function showCurrentLines() {
    for (const line of document.querySelectorAll(".follows .current")) {
      const box = line.closest(".follows");
      const margin = Math.max(0, Math.min(2 * line.offsetHeight, (box.clientHeight - line.offsetHeight) / 2));
      const lowest = line.offsetTop + line.offsetHeight + margin - box.clientHeight;
      box.scrollTop = Math.max(lowest, Math.min(box.scrollTop, line.offsetTop - margin));
    }
  }

  function isHurried(action) {
    const fastPlay = document.documentElement.matches(".playing") && Number(byId("speed")?.value) > 1;
    const stepped = action === "go=next" || action === "go=back";
    return fastPlay || (stepped && performance.now() - lastShown < HURRIED_MS);
  }

  on("tromino:shown", ({ detail }) => {
    for (const flight of flights) flight.cancel();
    const hurried = isHurried(detail.action);
    document.documentElement.classList.toggle("hurried", hurried);
    lastShown = performance.now();
    // With no action, the page is following a class or the history.
    const forward = detail.changed && /^(go=next|lift=|$)/.test(detail.action);
    flights = forward && !hurried && !calm.matches ? flyPieces() : [];
    showCurrentLines();
  });
  showCurrentLines();
})();
