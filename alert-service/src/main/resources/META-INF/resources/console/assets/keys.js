// The keyboard, and the ticks of the alert queue. A control with data-key="f" answers to that key.

const queue = document.getElementById("queue");
const rows = [...document.querySelectorAll("#queue tbody tr")];
const ticks = rows.map((row) => /** @type {HTMLInputElement} */ (row.querySelector("input")));
const all = /** @type {HTMLInputElement | null} */ (document.getElementById("tick-all"));
const everything = /** @type {HTMLInputElement | null} */ (document.querySelector("[name=everything]"));
let cursor = -1;

/** @param {number} index */
function mark(index) {
  cursor = Math.max(0, Math.min(rows.length - 1, index));
  for (const [at, row] of rows.entries()) row.classList.toggle("cursor", at === cursor);
}

/** @param {number} index */
function moveTo(index) {
  mark(index);
  ticks[cursor]?.focus({ preventScroll: true });
  rows[cursor]?.scrollIntoView({ block: "nearest" });
}

function countTicks() {
  const count = ticks.filter((tick) => tick.checked).length;
  const label = document.getElementById("ticked");
  if (!all || !label) return;
  label.textContent = everything?.checked ? "All" : `${count} ticked`;
  all.checked = count > 0 && count === ticks.length;
  all.indeterminate = count > 0 && !all.checked;
}

/** @type {Record<string, () => void>} */
const queueKeys = {
  j: () => moveTo(cursor + 1),
  k: () => moveTo(cursor - 1),
  x: () => ticks[cursor]?.click(),
  o: () => rows[cursor]?.querySelector("a")?.click(),
};

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement)) return;
  if (target.matches("textarea, select, input:not([type=checkbox])")) {
    if (key === "Escape") target.blur();
    return;
  }
  // On a tick, Enter would press the form's first button.
  const move = queueKeys[key === "Enter" && target.matches("#queue tbody input") ? "o" : key];
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (queue && move) {
    event.preventDefault();
    move();
  } else if (control instanceof HTMLElement && !event.repeat) {
    event.preventDefault();
    if (control.matches("button, [type=checkbox]")) control.click();
    else control.focus();
  }
});

queue?.addEventListener("change", ({ target }) => {
  if (all && target === all) for (const tick of ticks) tick.checked = all.checked;
  countTicks();
});

queue?.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && ticks.includes(target)) mark(ticks.indexOf(target));
});

queue?.addEventListener(
  "submit",
  (event) => {
    if (everything?.checked) {
      if (confirm("Do this to every alert that matches, on all pages?")) return;
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    if (ticks[cursor] && !ticks.some((tick) => tick.checked)) {
      ticks[cursor].checked = true;
      countTicks();
    }
    // New alerts push the rows down, so the place is kept as the rows that follow it, and not as a number.
    if (cursor >= 0)
      sessionStorage.setItem(
        "cursor",
        JSON.stringify([...ticks.slice(cursor), ...ticks.slice(0, cursor).reverse()].map((tick) => tick.value)),
      );
  },
  { capture: true },
);

/** @type {string[]} */
const following = JSON.parse(sessionStorage.getItem("cursor") ?? "[]");
sessionStorage.removeItem("cursor");
const place = following.map((value) => ticks.findIndex((tick) => tick.value === value)).find((index) => index >= 0);
if (place !== undefined) moveTo(place);

export {};
