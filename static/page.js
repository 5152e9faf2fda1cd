// What all the scripts share. They know no rule of any lesson: the server works out every step.
const byId = (id) => document.getElementById(id);
const on = (type, listener, options) => document.addEventListener(type, listener, options);

const tromino = (() => {
  const page = () => byId("page");
  const address = () => page().dataset.address;

  /** The requests for #page that htmx has queued, the one under way first. actions.js adds and removes them. */
  const waiting = [];

  /** Tell the other scripts. Returns false if one of them calls preventDefault. */
  function announce(type, detail) {
    return document.dispatchEvent(new CustomEvent(`tromino:${type}`, { detail, cancelable: true }));
  }

  /** Carry out an action that no button stands for, such as a beat of Play or a gesture. */
  function act(action) {
    htmx.ajax("GET", address(), { source: page(), values: { do: action } });
  }

  /** Go to any page's address, and drop the actions that were meant for this one. */
  function show(to) {
    for (const request of waiting) request.dropped = true;
    htmx.ajax("GET", to, { source: page() });
  }

  return { page, address, waiting, announce, act, show, idle: () => !waiting.length };
})();
window.tromino = tromino; // For the console, and the tests.
