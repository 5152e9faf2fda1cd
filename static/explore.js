// Resets Explore's From and To fields to the puzzle on the page. Refused text stays, to be corrected.
(() => {
  on("tromino:shown", ({ detail }) => {
    const newPuzzle = !detail.action || /^(start|n)=/.test(detail.action);
    if (newPuzzle && byId("typed-start") && byId("refused").hidden) byId("choose").reset();
  });
})();
