/* Runs checks inside the browser, so that they need no driver. Each page of the shop is a frame of its own. */

/** Only keeps a broken build from hanging. */
const LIMIT_MILLIS = 20_000;

const checks = [];
let pages = [];
let uncaught = [];

/** A check may return a device id, of which Weir must then have a fingerprint. */
export function check(name, run) {
  checks.push({ name, run });
}

export function equal(actual, expected, what = "value") {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`${what}: expected ${wanted}, but was ${got}`);
}

export function isDeviceId(text) {
  equal(/^[0-9a-f]{32}$/.test(text), true, `whether ${text} is a device id`);
}

export async function until(what, condition) {
  const deadline = performance.now() + LIMIT_MILLIS;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error(`never happened: ${what}`);
    await new Promise((done) => setTimeout(done, 5));
  }
}

/** Opens a checkout with this in its head, where WEIR and KEY stand for the stack's. Earlier pages stay open. */
export async function open(head) {
  const page = new Page(head);
  pages.push(page);
  await page.loaded();
  return page;
}

class Page {
  #frame = document.createElement("iframe");
  #reports = [];
  #accepted = 0;

  constructor(head) {
    this.#frame.watch = () => this.#watch();
    this.#frame.src = `/checkout?${encodeURIComponent(`<script>frameElement.watch()</script>${head}`)}`;
    document.body.append(this.#frame);
  }

  get window() {
    return this.#frame.contentWindow;
  }

  get field() {
    return this.find("[name=weirDeviceId]").value;
  }

  find(selector) {
    return this.#frame.contentDocument.querySelector(selector);
  }

  loaded() {
    return new Promise((done) => this.#frame.addEventListener("load", done, { once: true }));
  }

  /** Waits until the service has taken this many reports, and returns the last of them. */
  async accepted(count) {
    await until(`report ${count} is accepted`, () => this.#accepted >= count);
    return this.#reports[count - 1];
  }

  /** Lets the page's due timers run first, so that a report which should not be made would show. */
  async sent() {
    await new Promise((done) => this.window.setTimeout(done));
    await fetch("/paid");
    return this.#reports;
  }

  /** Returns the device id that the shop's server got. */
  async pay(action = () => this.find("#pay").click()) {
    const paid = this.loaded();
    action();
    await paid;
    return new URLSearchParams(this.window.location.search).get("weirDeviceId");
  }

  close() {
    this.#frame.remove();
  }

  #watch() {
    const page = this.window;
    page.addEventListener("error", (event) => uncaught.push(event.message));
    page.addEventListener("unhandledrejection", (event) => uncaught.push(String(event.reason)));

    const send = page.fetch.bind(page);
    page.fetch = (url, request) => {
      const reply = send(url, request);
      this.#reports.push(JSON.parse(request.body));
      return reply.then((response) => {
        if (response.status === 202) this.#accepted++;
        return response;
      });
    };
  }
}

export async function runAll() {
  const results = [];
  for (const { name, run } of checks) {
    localStorage.clear();
    [pages, uncaught] = [[], []];
    try {
      const device = await run();
      equal(uncaught, [], "errors thrown into the page");
      results.push({ name, device });
    } catch (error) {
      results.push({ name, failure: `${error}\n${error.stack}` });
    }
    for (const page of pages) page.close();
  }
  await fetch("/results", { method: "POST", body: JSON.stringify(results) });
}
