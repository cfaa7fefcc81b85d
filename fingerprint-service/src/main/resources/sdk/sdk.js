/* Weir's browser SDK. Apache-2.0. */
(() => {
  // A bundled page may also be rendered on a server.
  if (typeof window === "undefined") return;
  // An element with the id "Weir" also shows as window.Weir, but is no property of the window's own.
  if (Object.getOwnPropertyDescriptor(window, "Weir")?.value?.start) return;

  const VERSION = "1.2.0";
  const STORAGE_KEY = "weir.deviceId";
  const DEVICE_ID = /^[0-9a-f]{32}$/;
  /** Short ids are refused, as strangers could share or guess them: "undefined", "guest", "42". So are all zeros. */
  const SHOPS_DEVICE_ID = /^(?![0-]+$)[\w.:+/=-]{16,256}$/;
  const YES = /^(true|1|yes|granted)$/i;
  const NO = /^(false|0|no|denied|null|undefined|)$/i;
  const MAX_TEXT_LENGTH = 512;
  const MAX_VISITOR_ID_LENGTH = 256;
  const DRIVER_GLOBALS = /^(\$?cdc_|__(playwright|pwInitScripts|puppeteer|webdriver|selenium|nightmare)|callPhantom$)/;

  // This reads past any element that is named "currentScript".
  const script = /** @type {HTMLScriptElement | null} */ (Reflect.get(Document.prototype, "currentScript", document));
  /** Consent is the user's, so each of the site's open pages hears of it. */
  const otherPages = quietly(() => new BroadcastChannel("weir.consent"));
  const home = /^(.*)\/v1\/sdk\.js([?#].*)?$/.exec(script?.src ?? "")?.[1];

  /** @type {import("./sdk.mjs").Options | undefined} */
  let options;
  /** @type {boolean | undefined} What the page last told `consent`. */
  let consented;
  let withdrawnElsewhere = false;
  /** @type {string | undefined} */
  let device;
  let deviceIsStored = false;
  /** @type {string | undefined} */
  let visitor;
  let visitorAsked = false;
  let firstReportTimer = 0;
  /** @type {import("./sdk.mjs").Signals | undefined} */
  let costlySignals;

  /**
   * Nothing here may throw into the page.
   * @template T
   * @param {() => T} work
   * @returns {T | undefined}
   */
  function quietly(work) {
    try {
      return work();
    } catch {
      return undefined;
    }
  }

  /** The options, once the SDK may read the device and store its id. */
  function active() {
    return !withdrawnElsewhere && (consented ?? !options?.waitForConsent) ? options : undefined;
  }

  function deviceId() {
    if (!active()) return undefined;
    // Storage has the last word, as the user or another page may have deleted the id.
    device = deviceIsStored ? storedId() : (device ?? shopsId() ?? storedId());
    return device;
  }

  function shopsId() {
    const source = options?.deviceId;
    const id = typeof source === "function" ? quietly(source) : source;
    if (typeof id === "string" && SHOPS_DEVICE_ID.test(id)) return id;
    if (id) console.warn("Weir: deviceId is ignored, as it is not a random id of 16 to 256 characters");
    return undefined;
  }

  function storedId() {
    const stored = inStorage();
    const id = stored && DEVICE_ID.test(stored) ? stored : randomId();
    // If storage is denied, the id lasts as long as the page, which is enough for one checkout.
    if (id !== stored) quietly(() => localStorage.setItem(STORAGE_KEY, id));
    deviceIsStored = inStorage() === id;
    return id;
  }

  function inStorage() {
    return quietly(() => localStorage.getItem(STORAGE_KEY));
  }

  function randomId() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /**
   * The inputs to fill, also in open shadow roots. A form's submit event stays inside its root, so each is watched.
   * @param {Document | ShadowRoot} root
   * @returns {HTMLInputElement[]}
   */
  function fields(root = document) {
    const name = options?.field ?? "weirDeviceId";
    const found = Array.from(root.querySelectorAll("input")).filter((input) => input.name === name);
    for (const { shadowRoot } of root.querySelectorAll("*")) {
      if (watchIfShadow(shadowRoot)) found.push(...fields(shadowRoot));
    }
    return found;
  }

  /**
   * @param {unknown} node
   * @returns {node is ShadowRoot}
   */
  function watchIfShadow(node) {
    if (!(node instanceof ShadowRoot)) return false;
    node.addEventListener("submit", onSubmit, true);
    return true;
  }

  function fillFields() {
    for (const field of fields()) field.value = deviceId() ?? "";
  }

  function renderer() {
    const gl = document.createElement("canvas").getContext("webgl");
    if (!gl) return undefined;
    // Firefox answers the plain parameter, and warns about the extension.
    const plain = gl.getParameter(gl.RENDERER);
    const debug = plain === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
    const name = debug ? gl.getParameter(debug.UNMASKED_RENDERER_WEBGL) : plain;
    gl.getExtension("WEBGL_lose_context")?.loseContext();
    return name;
  }

  /**
   * One signal that fails, or is odd, must not cost the report.
   * @param {Record<string, () => unknown>} probes
   */
  function read(probes) {
    /** @type {import("./sdk.mjs").Signals} */
    const signals = {};
    for (const [name, probe] of Object.entries(probes)) {
      const value = quietly(probe);
      if (typeof value === "string") signals[name] = Array.from(value).slice(0, MAX_TEXT_LENGTH).join("");
      else if (typeof value === "boolean") signals[name] = value;
    }
    return signals;
  }

  function cheapSignals() {
    return read({
      userAgent: () => navigator.userAgent,
      platform: () => navigator.platform,
      webdriver: () => navigator.webdriver === true,
      driverGlobals: () => Object.keys(window).some((name) => DRIVER_GLOBALS.test(name)),
      timeZone: () => Intl.DateTimeFormat().resolvedOptions().timeZone,
    });
  }

  /** Both libraries call their vendors unless told not to. */
  function libraryVisitorId() {
    if (typeof window.FingerprintJS?.load === "function") {
      return window.FingerprintJS.load({ monitoring: false })
        .then((agent) => agent.get())
        .then((result) => result.visitorId);
    }
    if (typeof window.ThumbmarkJS?.Thumbmark === "function") {
      return new window.ThumbmarkJS.Thumbmark({ logging: false }).get().then((result) => result.thumbmark);
    }
    return undefined;
  }

  /** No report waits for the visitor id: it gets one of its own. */
  function askForVisitorId() {
    const source = active()?.visitorId ?? libraryVisitorId;
    if (!active() || visitorAsked || !source) return;
    const answer = typeof source === "function" ? source() : source;
    visitorAsked = Boolean(answer);
    Promise.resolve(answer).then(
      (id) => {
        if (!active() || typeof id !== "string" || !id || id.length > MAX_VISITOR_ID_LENGTH) return;
        visitor = id;
        quietly(report);
      },
      () => undefined,
    );
  }

  function report() {
    const settings = active();
    if (!settings) return;
    fillFields();
    const url = new URL(`${settings.url?.replace(/\/+$/, "")}/v1/fingerprints`, location.href);
    url.searchParams.set("key", settings.key);
    const body = JSON.stringify({
      deviceId: deviceId(),
      visitorId: visitor,
      version: VERSION,
      collectedAt: new Date().toISOString(),
      signals: { ...cheapSignals(), ...costlySignals },
    });
    // A text body needs no preflight. Both calls outlive the page, but only fetch can leave cookies out.
    if ("keepalive" in Request.prototype) {
      const sent = fetch(url, { method: "POST", body, keepalive: true, credentials: "omit", referrerPolicy: "origin" });
      // An unread reply keeps its share of the page's 64 KiB for such requests.
      sent.then((reply) => reply.text()).catch(() => undefined);
    } else {
      navigator.sendBeacon(url, body);
    }
  }

  /** @param {Event} event */
  function onSubmit(event) {
    quietly(() => fields().some((field) => field.form === event.target) && report());
  }

  /** The slow work runs in a task of its own, and never while the user pays. */
  function begin() {
    fillFields();
    clearTimeout(firstReportTimer);
    firstReportTimer = setTimeout(() => {
      if (!active()) return;
      costlySignals ??= read({ renderer });
      quietly(report);
      quietly(askForVisitorId);
    });
  }

  /** @param {import("./sdk.mjs").Options} given */
  function start(given) {
    if (options) return;
    const url = given?.url ?? home;
    if (!given?.key || url === undefined) {
      console.warn("Weir: start needs a key and a url");
      return;
    }
    options = { ...given, url };
    // In the capture phase, so that the field is filled before the page's own handlers read it.
    addEventListener("submit", onSubmit, true);
    // A shadow root that was made later shows itself when the user acts in it.
    for (const type of ["click", "keydown"]) {
      addEventListener(type, (event) => quietly(() => event.composedPath().forEach(watchIfShadow)), true);
    }
    document.addEventListener("DOMContentLoaded", () => quietly(fillFields));
    addEventListener("load", () => quietly(askForVisitorId));
    begin();
  }

  /** @param {unknown} given */
  function consent(given) {
    const before = active();
    const answer = quietly(() => String(given)) ?? "?";
    consented = YES.test(answer);
    if (!consented && !NO.test(answer)) console.warn("Weir: consent needs true or false, and takes this for false");
    withdrawnElsewhere = false;
    if (!consented) quietly(() => localStorage.removeItem(STORAGE_KEY));
    quietly(() => otherPages?.postMessage(consented));
    follow(before);
  }

  /**
   * A yes elsewhere only undoes a no elsewhere: a page that waits for consent must still be told itself.
   * @param {MessageEvent} message
   */
  function consentElsewhere({ data }) {
    const before = active();
    withdrawnElsewhere = data !== true;
    // This page may have stored a new id while the message was on its way.
    if (withdrawnElsewhere && deviceIsStored && inStorage() === device) localStorage.removeItem(STORAGE_KEY);
    follow(before);
  }

  /** @param {unknown} wasActive */
  function follow(wasActive) {
    if (!active()) {
      device = visitor = costlySignals = undefined;
      visitorAsked = deviceIsStored = false;
      fillFields();
    } else if (!wasActive) {
      begin();
    }
  }

  otherPages?.addEventListener("message", (message) => quietly(() => consentElsewhere(message)));

  window.Weir = {
    start: (given) => quietly(() => start(given)),
    consent: (given) => quietly(() => consent(given)),
    report: () => {
      quietly(report);
      return quietly(deviceId);
    },
    deviceId: () => quietly(deviceId),
  };

  const data = script?.dataset;
  if (data?.key) {
    const { key, url, field } = data;
    // Templates write a false value as "false".
    const waitForConsent = (data.waitForConsent ?? "false") !== "false";
    window.Weir.start({ key, url, field, deviceId: data.deviceId, waitForConsent });
  }
  document.dispatchEvent(new Event("weir:ready"));
})();
