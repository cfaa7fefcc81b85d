// The keyboard. A control with data-key="f" answers to that key, unless a script takes it from the event "weir:key".

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement))
    return;
  if (target.matches("textarea, select, input:not([type=checkbox])") || target.isContentEditable) {
    if (key === "Escape") target.blur();
    return;
  }
  // No key acts on a page that the help or a dialog covers.
  if (key !== "?" && document.querySelector(":popover-open, dialog[open]")) return;
  if (!target.dispatchEvent(new CustomEvent("weir:key", { detail: key, bubbles: true, cancelable: true }))) {
    event.preventDefault();
    return;
  }
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control instanceof HTMLElement && !event.repeat && !control.closest("[inert]")) {
    event.preventDefault();
    if (control.matches("button, [type=checkbox]")) control.click();
    else control.focus();
  }
});

export {};
