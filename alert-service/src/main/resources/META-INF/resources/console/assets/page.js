// What all pages do besides htmx: passing messages, polling, and reading a chosen file.

function dismiss() {
  for (const message of document.querySelectorAll("[data-passing]")) message.replaceChildren();
}

/** @param {boolean} reachable */
function showReachable(reachable) {
  document.getElementById("offline")?.toggleAttribute("hidden", reachable);
}

document.addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Escape" && document.activeElement?.matches("body, a, button, .search input, [type=checkbox]"))
      dismiss();
  },
  { capture: true },
);

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[data-dismiss]")) dismiss();
  if (!target.closest(".search")) document.getElementById("hits")?.replaceChildren();
});

document.addEventListener("htmx:sendError", () => showReachable(false));

// After a change, the page is about to be loaded again, and a second click must not repeat it meanwhile.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, elt } = /** @type {CustomEvent<{xhr: XMLHttpRequest, elt: HTMLElement}>} */ (event).detail;
  if (xhr.getResponseHeader("HX-Refresh")) (elt.closest("form") ?? elt).inert = true;
});

// Only the console's own replies are shown. Anything else is a proxy's error page.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent<{xhr: XMLHttpRequest, serverResponse: string}>} */ (event);
  const { xhr } = detail;
  // A body past the server's ceiling is refused before the console sees it.
  if (xhr.status === 413)
    detail.serverResponse = '<p class="problem" role="alert">That is too large to send from here.</p>';
  const own = xhr.status < 500 || xhr.getResponseHeader("Content-Security-Policy") !== null;
  showReachable(own);
  if (!own) event.preventDefault();
});

// A message about a field calls it by the label that the user sees.
document.addEventListener("htmx:afterSwap", (event) => {
  const subject = event.target instanceof Element ? event.target.querySelector("[data-names]") : null;
  if (!(subject instanceof HTMLElement && subject.dataset.names)) return;
  const { elt } = /** @type {CustomEvent<{requestConfig: {elt: Element}}>} */ (event).detail.requestConfig;
  const control = elt.closest("form")?.elements.namedItem(subject.dataset.names);
  if (!(control instanceof HTMLElement) || control.matches("[type=checkbox], [type=radio]")) return;
  const label = control.closest("label")?.firstChild;
  if (label instanceof Text && label.data.trim()) subject.textContent = label.data.trim();
  control.focus({ preventScroll: true });
});

// Rows must not move under a pointer that is about to click one.
document.addEventListener("htmx:beforeRequest", (event) => {
  const { target } = event;
  if (!(target instanceof Element && target.matches("[data-poll]"))) return;
  const pointedAt = matchMedia("(hover: hover)").matches && target.matches(":hover");
  if (document.hidden || pointedAt || target.querySelector(":focus-visible")) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.readInto && target.files?.[0])) return;
  const field = /** @type {HTMLTextAreaElement} */ (document.getElementById(target.dataset.readInto));
  const reader = new FileReader();
  reader.onload = () => {
    field.value = String(reader.result);
  };
  reader.readAsText(target.files[0]);
});

export {};
