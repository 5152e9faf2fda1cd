// Holds the steps on either side of the one on screen, so that Next and Back need no network.
// A *way* is one of their two actions. Each is taken to undo the other.
const ahead = (() => {
  const KEPT = 120;
  const OPPOSITES = { "go=next": "go=back", "go=back": "go=next" };
  const HEADERS = { "HX-Request": "true", "HX-Target": "div#page" };
  const TIMEOUT_MS = 20000;

  /** For each address: its HTML if that has come, and the address that each way leads to. */
  const steps = new Map();
  let fetching = null;

  const withActions = (address, actions) => address + actions.map((one) => `&do=${encodeURIComponent(one)}`).join("");

  /** The reply, with the address that it is the page for. That is missing if it is not a page of ours. */
  async function load(url) {
    const response = await fetch(url, { headers: HEADERS, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const html = await response.text();
    const address = html.match(/ data-address="([^"]+)"/)?.[1].replaceAll("&amp;", "&");
    return { status: response.status, headers: response.headers, html, address };
  }

  function note(address, facts) {
    const step = { address, ...steps.get(address), ...facts };
    steps.delete(address);
    steps.set(address, step);
    if (steps.size > KEPT) steps.delete(steps.keys().next().value);
  }

  /** Remember that `action` leads from the address `from` to this reply. */
  function keep(from, action, reply) {
    if (reply.status !== 200 || !reply.address || !byId("controls")) return;
    note(reply.address, { html: reply.html });
    if (!(action in OPPOSITES)) return;
    note(from, { [action]: reply.address });
    if (reply.address !== from) note(reply.address, { [OPPOSITES[action]]: from });
  }

  /** The step that `action` leads to from an address, if it is held. */
  function held(address, action) {
    const step = action in OPPOSITES && steps.get(steps.get(address)?.[action]);
    return step?.html ? step : null;
  }

  /** The address of the farthest held step one way, and how many of `count` steps are not held yet. */
  function edge(way, count) {
    let address = tromino.address();
    for (; count > 0 && held(address, way); count -= 1) address = held(address, way).address;
    return { address, missing: count };
  }

  /** The missing steps are all asked for at once, so that a slow network delays them only once. */
  async function fetchRun(from, way, count) {
    const presses = Array.from({ length: count }, (_, n) => Array(n + 1).fill(way));
    // The first page came as a whole document, and is needed as a step to come back to.
    if (!steps.get(from)?.html) presses.unshift([]);
    const replies = presses.map((actions) => load(withActions(from, actions)).catch(() => null));
    for (const [index, actions] of presses.entries()) {
      const reply = await replies[index];
      if (reply?.status !== 200 || !reply.address) return false;
      keep(from, actions[0], reply);
      from = reply.address;
    }
    return true;
  }

  /** Have `count` steps ready one way. Returns false if they all are, and there is nothing to do. */
  function want(way, count) {
    const { address, missing } = edge(way, count);
    if (missing > 0 && !fetching) {
      fetching = fetchRun(address, way, missing).then((complete) => {
        fetching = null;
        // After a failure, the next press asks again, and says so if the server is away.
        if (complete) tromino.announce("fetched");
      });
    }
    return missing > 0;
  }

  let parsed = null;

  /** Parse the step that the next press will probably want, while the user looks at this one. */
  function prepare(way) {
    const step = held(tromino.address(), way);
    if (!step || parsed?.html === step.html) return;
    const template = document.createElement("template");
    template.innerHTML = step.html;
    const title = template.content.removeChild(template.content.firstElementChild).textContent;
    parsed = { html: step.html, title, fragment: template.content };
  }

  /** The parsed form of this HTML, if it is ready. A morph uses it up, so it is given only once. */
  function takeParsed(html) {
    const taken = parsed?.html === html ? parsed : null;
    parsed = null;
    return taken;
  }

  /** Settles when the steps on their way have come, or are too slow to wait for. */
  const arriving = () => fetching && Promise.race([fetching, htmx.timeout(500)]);

  return { withActions, load, keep, held, edge, want, prepare, takeParsed, arriving, isWay: (action) => action in OPPOSITES };
})();
window.ahead = ahead; // For the console, and the tests.
