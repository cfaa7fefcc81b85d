// The policy editor: line numbers, problems marked on their lines, and a warning before a draft is lost.

const draft = /** @type {HTMLTextAreaElement} */ (document.getElementById("draft"));
const gutter = /** @type {HTMLElement} */ (document.getElementById("gutter"));
const checked = /** @type {HTMLElement} */ (document.getElementById("checked"));
let applied = false;

function drawGutter() {
  const problems = /** @type {NodeListOf<HTMLElement>} */ (checked.querySelectorAll("[data-line]"));
  const messages = new Map([...problems].map(({ dataset }) => [Number(dataset.line), dataset.message]));
  const numbers = draft.value.split("\n").map((_, index) => {
    const number = document.createElement("div");
    number.textContent = String(index + 1);
    number.title = messages.get(index + 1) ?? "";
    number.classList.toggle("wrong", messages.has(index + 1));
    return number;
  });
  gutter.replaceChildren(...numbers);
  gutter.scrollTop = draft.scrollTop;
}

/** @param {number} number from 1 */
function selectLine(number) {
  const lines = draft.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  draft.focus();
  draft.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  draft.scrollTop = (number - 1) * Number.parseFloat(getComputedStyle(draft).lineHeight) - draft.clientHeight / 2;
}

draft.addEventListener("input", drawGutter);
draft.addEventListener("scroll", () => {
  gutter.scrollTop = draft.scrollTop;
});
checked.addEventListener("htmx:afterSwap", drawGutter);
checked.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.line) selectLine(Number(target.dataset.line));
});
draft.form?.addEventListener("htmx:beforeOnLoad", (event) => {
  applied ||= /** @type {CustomEvent<{xhr: XMLHttpRequest}>} */ (event).detail.xhr.status === 204;
});
addEventListener("beforeunload", (event) => {
  if (!applied && draft.value !== draft.defaultValue) event.preventDefault();
});
drawGutter();

export {};
