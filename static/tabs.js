// On a phone the tabs are under the board, so the one that was tapped may open out of sight.
on("tromino:shown", ({ detail }) => {
  if (detail.action?.startsWith("tab=")) byId("lesson")?.scrollIntoView({ block: "nearest" });
});
