// A page outlives its sign-in, with all that is typed into it. The user signs in again in another tab, and every page
// that loads tells the others of the session, whose token they need to send anything.

const channel = new BroadcastChannel("weir-session");
const ended = /** @type {HTMLElement} */ (document.getElementById("ended"));
const user = /** @type {HTMLElement} */ (document.getElementById("user"));
let unsent = false;
/** @type {Window | null} */
let signInTab = null;

document.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent<{xhr: XMLHttpRequest, requestConfig: {elt: Element}}>} */ (event);
  if (detail.xhr.status !== 401) return;
  event.preventDefault();
  if (detail.requestConfig.elt.id === "sign-out") {
    location.reload();
    return;
  }
  unsent ||= detail.requestConfig.elt.matches("form, button");
  ended.hidden = false;
});

ended.querySelector("button")?.addEventListener("click", () => {
  signInTab = open("/console/signed-in", "weir-sign-in");
});

channel.addEventListener("message", ({ data }) => {
  document.body.setAttribute("hx-headers", data.headers);
  const news = !ended.hidden || user.textContent !== data.user;
  user.textContent = data.user;
  ended.hidden = true;
  signInTab?.close();
  if (!news) return;
  const message = document.createElement("p");
  message.className = "warning";
  message.role = "status";
  message.textContent = `You are signed in as ${data.user}.${unsent ? " Now send your change again." : ""}`;
  document.getElementById("toast")?.replaceChildren(message);
  unsent = false;
});

channel.postMessage({ user: user.textContent, headers: document.body.getAttribute("hx-headers") });

export {};
