// Closing menus, and the buttons that copy.
(() => {
  const { notify } = tromino;

  function closeMenus(except) {
    const open = [...document.querySelectorAll(".menu[open]")].filter((menu) => menu !== except);
    for (const menu of open) {
      if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
      menu.open = false;
      for (const field of menu.querySelectorAll("[form=choose]:not(button)")) field.value = field.defaultValue;
    }
    return open.length > 0;
  }

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // These two run in the capture phase, so that the tap or the Escape that closes a menu
  // does nothing else.
  on("click", (event) => {
    const { target } = event;
    const closed = closeMenus(target.closest(".closing a") ? null : target.closest(".menu"));
    if (closed && target.closest("main")) swallow(event);
  }, true);
  on("keydown", (event) => event.key === "Escape" && closeMenus() && swallow(event), true);
  on("submit", ({ submitter }) => submitter?.closest(".closing") && setTimeout(closeMenus));
  // Present hides the top bar, where a menu would stay open unseen.
  on("tromino:action", ({ detail }) => detail.action.startsWith("present=") && closeMenus());

  // Copying

  /** Resolves to whether the text was copied. */
  async function copyText(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
    // A classroom server is plain http, where browsers withhold the clipboard API.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    on("copy", fill);
    const done = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return done;
  }

  on("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    const source = byId(button.dataset.copy);
    if (!(await copyText(source.value ?? source.textContent))) {
      source.select?.();
      return notify("uncopied");
    }
    notify("");
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), 1500);
  });
})();
