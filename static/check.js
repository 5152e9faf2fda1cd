// The Homework page. htmx sends its form. This keeps the work in the tab, so that a reload or a
// link loses nothing, and marks a verdict as out of date once the work has changed.
(() => {
  const { address, announce, notify, page } = tromino;
  // A phone that follows a class can leave this page, or come to it, without loading another.
  const isHere = () => Boolean(page()?.matches(".check"));
  const DRAFT = "tromino-homework";
  const WORK = ["text", "kept"];
  const OUTCOME = ["marked", "opened"];
  const OPTIONS = ["do.judge", "do.k", "do.row", "do.col"];
  const BASE = "do.from";
  const form = () => byId("state");
  const field = (name) => form().elements[name];
  const hasOptions = () => OPTIONS.some((name) => field(name).value);
  const hasChanged = (one) => (one.options ? !one.selectedOptions[0].defaultSelected : one.value !== one.defaultValue);

  // The draft is the copy of the form that the tab keeps in sessionStorage.

  function save() {
    const present = [...WORK, ...OUTCOME, ...OPTIONS, BASE].filter(field);
    const values = Object.fromEntries(present.map((name) => [name, field(name).value]));
    const wasChecked = page().matches(".checked") || Boolean(byId("problem"));
    const trace = document.querySelector("#verdict article a[href*='source=']");
    const source = trace && new URL(trace.href).searchParams.get("source");
    try {
      sessionStorage.setItem(DRAFT, JSON.stringify({ values, wasChecked, source, address: address() }));
    } catch {
      // Storage is blocked or full. The page itself still holds the work.
    }
  }

  function savedDraft() {
    try {
      return JSON.parse(sessionStorage.getItem(DRAFT));
    } catch {
      return null;
    }
  }

  /** A link from /trace brings the program without its comments. The draft has it whole. */
  function restore(draft) {
    const linked = new URLSearchParams(location.search).get("source");
    const isWanted = linked ? linked === draft.source : !field("text").value && !field("kept").value;
    if (!isWanted) return;
    // A link that names an input of its own is not overruled by what was typed earlier.
    const hasOwnOptions = draft.address !== address() && hasOptions();
    for (const name of hasOwnOptions ? WORK : [...WORK, ...OPTIONS, BASE]) field(name).value = draft.values[name];
    byId("expected").open = hasOptions();
    if (draft.values.kept || (draft.wasChecked && draft.values.text)) checkAgain(draft);
  }

  /** The finished rows of a class go along, so that nobody is marked twice. */
  function checkAgain(draft) {
    for (const name of OUTCOME.filter((one) => draft.values[one])) {
      byId("verdict").append(Object.assign(document.createElement("input"), { type: "hidden", name, value: draft.values[name] }));
    }
    htmx.process(page());
    form().requestSubmit();
  }

  // Changes

  /** The message for files that are too large, or "". A lone printout has a lower limit than a class. */
  function sizeProblem(files, limits) {
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    const isLonePrintout = files.length === 1 && !/\.zip$/i.test(files[0].name);
    if (isLonePrintout && bytes > limits.maxText) return limits.tooLong;
    return bytes > limits.maxBytes ? limits.tooLarge : "";
  }

  function refuseTooMuch() {
    const limits = form().dataset;
    const files = [...field("file").files];
    field("text").setCustomValidity(field("text").value.length > limits.maxText ? limits.tooLong : "");
    field("file").setCustomValidity(files.length > limits.maxFiles ? limits.tooMany : sizeProblem(files, limits));
  }

  function update() {
    refuseTooMuch();
    const fields = [...byId("entry").querySelectorAll("textarea, select, input")];
    page().classList.toggle("outdated", page().matches(".checked") && fields.some(hasChanged));
    save();
  }
  on("input", () => isHere() && update());

  // Enter in a field would press the form's first button, which is in a menu.
  on("keydown", (event) => {
    const sends = event.target.matches(event.ctrlKey || event.metaKey ? "#entry :is(textarea, input)" : "#entry input:not([type])");
    if (event.key !== "Enter" || !sends || event.isComposing) return;
    event.preventDefault();
    form().requestSubmit(byId("check-it"));
  });

  // Replies

  const isOurs = (ctx) => isHere() && ctx.request.form === form();

  function stall() {
    page().classList.add("stalled");
    notify("refused", form().dataset.failed);
  }

  on("htmx:error", ({ detail }) => detail.ctx && isOurs(detail.ctx) && stall());

  // An error page, such as a proxy's, must not take the place of the work.
  on("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    if (!isOurs(ctx) || ctx.text.includes('id="entry"')) return;
    event.preventDefault();
    stall();
  });

  on("htmx:finally:request", ({ detail: { ctx } }) => {
    if (!isOurs(ctx) || ctx.status !== "swapped") return;
    if (ctx.sourceElement === form()) afterReply(ctx.request);
    page().classList.remove("stalled");
    notify("");
    update();
  });

  /** After a reply, empty the file picker, since the page now carries its files, and move the focus. */
  function afterReply({ body, submitter }) {
    const sent = body.getAll("file").map((file) => file.name);
    if ([...field("file").files].every((file) => sent.includes(file.name))) field("file").value = "";
    document.documentElement.lang = page().lang;
    announce("shown", { action: body.get("do") ?? "", changed: false, held: false });
    if (!submitter || body.has("do") || body.has("forget")) return;
    if (body.has("edit")) return editWrongLine();
    if (!byId("problem")) scrollTo(0, 0);
    (byId("problem") ?? byId("verdict")).focus({ preventScroll: !byId("problem") });
  }

  /** The box has no line numbers, so select the line that the verdict points at. */
  function editWrongLine() {
    const box = field("text");
    const lines = box.value.split("\n");
    const index = (document.querySelector("#listing .marked")?.dataset.line ?? 1) - 1;
    const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start + (lines[index]?.length ?? 0));
    box.scrollTop = (box.scrollHeight * index) / lines.length - box.clientHeight / 2;
  }

  on("click", (event) => {
    if (!event.target.closest("#to-line")) return;
    event.preventDefault();
    editWrongLine();
  });

  const draft = isHere() && savedDraft();
  if (draft) restore(draft);
})();
