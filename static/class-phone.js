// A student's side of a class: following the teacher, stepping alone, and sending answers.
(() => {
  const { arrange, catchUp, forget, isPersonal, onRequest, panel, personal, role, stored, wasHandled } = classroom;
  const root = document.documentElement;
  const following = () => root.matches(".following");
  const stepAlone = () => root.classList.remove("following");

  function fold(folded) {
    root.classList.toggle("class-folded", folded);
    arrange();
  }

  // Following

  on("tromino:class", ({ detail: { before } }) => {
    if (role() !== "phone") return;
    const now = panel().dataset;
    // A student who has just opened another page is interrupted only by an open question.
    if (before.role !== "phone") fold(now.phase !== "asking" && now.phase !== "ended");
    else if (now.phase !== before.phase || now.round !== before.round) fold(false);
    if (following() && now.address !== before.address) catchUp();
  });

  on("tromino:action", (event) => {
    if (!following() || event.defaultPrevented || isPersonal(event.detail.action)) return;
    if (!byId("class-unfold")) return stepAlone();
    // The page under a question could give its answer away, so a tap there shows the question.
    event.preventDefault();
    fold(false);
  });
  on("input", ({ target }) => target.closest("#page") && stepAlone());

  on("click", ({ target }) => {
    if (target.id === "class-fold") fold(true);
    else if (target.id === "class-unfold") fold(false);
    else if (target.id === "class-understood") byId("class-late").replaceChildren();
    else if (target.id === "class-return") target.search = personal();
    else if (target.id === "class-alone") {
      stepAlone();
      history.replaceState(null, "", tromino.address());
    }
  });

  // A page that follows keeps the class's address, so that a reload goes on following.
  on("tromino:address", (event) => following() && event.preventDefault());
  addEventListener("popstate", (event) => {
    if (!/\/class\/\d+\/?$/.test(location.pathname)) return;
    event.stopImmediatePropagation();
    location.reload();
  });

  // Answering. An answer stays in the outbox, even through a reload, until the server has replied.

  let outbox = null;
  const outboxKey = () => `tromino-answer-${panel().dataset.code}`;

  function setOutbox(fields) {
    outbox = fields;
    stored("localStorage", outboxKey(), fields?.round ? fields : null);
    root.classList.toggle("class-sending", Boolean(fields?.round));
  }

  onRequest("config:request", (ctx) => {
    if (ctx.sourceEvent.type === "load") {
      setOutbox(stored("localStorage", outboxKey()) ?? {});
    } else if (ctx.sourceEvent.type !== "resend") {
      const fields = Object.fromEntries(ctx.request.body);
      // Turning the tile must not lose a tap that is still waiting.
      setOutbox(outbox?.round === fields.round ? { ...outbox, ...fields } : fields);
      byId("class-late").replaceChildren();
    }
    ctx.answer = outbox;
    ctx.request.body = new URLSearchParams(outbox ?? {});
  }, "#class-answer");

  // The reply to an earlier tap would undo what has been chosen since.
  onRequest("after:request", (ctx, event) => ctx.answer !== outbox && event.preventDefault(), "#class-answer");

  onRequest("finally:request", (ctx) => {
    root.classList.toggle("class-stalled", !wasHandled(ctx));
    if (wasHandled(ctx) && ctx.answer === outbox) setOutbox(null);
  }, "#class-answer");

  onRequest("finally:request", forget, "#class-leave");

  if (role() === "phone") {
    root.classList.add("following");
    catchUp();
  }
})();
