// Explore's fields show the rows that are on the page, unless what was typed has just been refused.
(() => {
  on("tromino:shown", ({ detail }) => {
    const asked = !detail.action || /^(start|n)=/.test(detail.action);
    if (asked && byId("typed-start") && byId("refused").hidden) byId("choose").reset();
  });
})();
