// The policy editor: completion of paths, problems marked on their lines, and a warning before a draft is lost.

const draft = /** @type {HTMLTextAreaElement} */ (document.getElementById("draft"));
const form = /** @type {HTMLFormElement} */ (draft.form);
const checked = /** @type {HTMLElement} */ (document.getElementById("checked"));
const answer = /** @type {HTMLElement} */ (document.getElementById("answer"));
const outdated = /** @type {HTMLElement} */ (document.getElementById("outdated"));

// CodeMirror's YAML would take the apostrophe in "the user's card" for the beginning of a string.
CodeMirror.defineMode("policy", (options) => {
  const yaml = CodeMirror.getMode(options, "yaml");
  return {
    ...yaml,
    token(stream, state) {
      const afterWord = /[\p{L}\d]/u.test(stream.string.charAt(stream.pos - 1));
      return afterWord && stream.eat("'") ? null : yaml.token(stream, state);
    },
  };
});

const editor = CodeMirror.fromTextArea(draft, {
  mode: "policy",
  theme: "weir",
  lineNumbers: true,
  readOnly: draft.readOnly,
  screenReaderLabel: draft.ariaLabel,
  // The console's shortcuts know to leave a text area alone.
  inputStyle: "textarea",
  // YAML takes no tabs, so that key goes on moving the focus.
  extraKeys: { "Ctrl-Space": complete, Tab: false, "Shift-Tab": false },
});

const original = editor.getValue();
let sent = original;
let answered = original;
let applied = false;
/** @type {string[]} */
let paths = [];

/** The text of the line up to the cursor, and the part of a path that it ends in. */
function typed() {
  const cursor = editor.getCursor();
  const line = editor.getLine(cursor.line)?.slice(0, cursor.ch) ?? "";
  return { cursor, line, word: /[\w.]*$/.exec(line)?.[0] ?? "" };
}

function completions() {
  const { cursor, word } = typed();
  const start = word.toLowerCase();
  // Once a path is whole, Enter must begin a new line.
  const list = paths.includes(word) ? [] : paths.filter((path) => `.${path.toLowerCase()}`.includes(`.${start}`));
  return { list, from: { line: cursor.line, ch: cursor.ch - word.length }, to: cursor };
}

function complete() {
  editor.showHint({ hint: completions, completeSingle: false });
}

/** Unasked, it offers only the rest of a path whose beginning is there, and nothing in a comment. */
function completeWhileTyping() {
  const { line, word } = typed();
  if (word.includes(".") && !/(^|\s)#/.test(line) && paths.some((path) => path.startsWith(word))) complete();
}

function readCheck() {
  // A draft that is not YAML has no paths, so the last known ones stay.
  const known = checked.querySelector("[data-paths]")?.getAttribute("data-paths");
  if (known) paths = known.split(" ");
  editor.eachLine((line) => editor.removeLineClass(line, "wrap", "wrong"));
  for (const problem of checked.querySelectorAll("[data-line]")) {
    editor.addLineClass(Number(problem.getAttribute("data-line")) - 1, "wrap", "wrong");
  }
}

function showWhetherOutdated() {
  outdated.hidden = answer.childElementCount === 0 || editor.getValue() === answered;
}

editor.on("inputRead", completeWhileTyping);
editor.on("changes", () => {
  editor.save();
  draft.dispatchEvent(new Event("input"));
  showWhetherOutdated();
});
checked.addEventListener("htmx:afterSwap", readCheck);
checked.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement && target.dataset.line)) return;
  const line = Number(target.dataset.line) - 1;
  editor.focus();
  editor.setSelection({ line, ch: editor.getLine(line)?.length ?? 0 }, { line, ch: 0 });
});
answer.addEventListener("htmx:afterSwap", () => {
  answered = sent;
  showWhetherOutdated();
  answer.scrollIntoView({ block: "nearest" });
});
form.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target === form) sent = editor.getValue();
});
form.addEventListener("htmx:beforeOnLoad", (event) => {
  applied ||= /** @type {CustomEvent<{xhr: XMLHttpRequest}>} */ (event).detail.xhr.status === 204;
});
addEventListener("beforeunload", (event) => {
  if (editor.getValue() === (applied ? sent : original)) return;
  event.preventDefault();
  // Whoever stays goes on with the draft.
  form.inert = false;
});
readCheck();

export {};
