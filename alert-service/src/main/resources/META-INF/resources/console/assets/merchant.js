// The merchant chooser, whose choice stays in the address from page to page.

const chooser = document.getElementById("merchant");
const chosen = new URLSearchParams(location.search).get("merchantId");

function choose() {
  if (!(chooser instanceof HTMLInputElement || chooser instanceof HTMLSelectElement)) return;
  const url = new URL(location.href);
  url.searchParams.delete("after");
  url.searchParams.delete("merchantId");
  if (chooser.value.trim()) url.searchParams.set("merchantId", chooser.value.trim());
  location.assign(url);
}

chooser?.addEventListener("change", choose);

/**
 * Links within a page see to the merchant themselves. On the policy's pages, it names a policy and is no filter.
 * @param {HTMLAnchorElement} link
 */
function leadsToAnotherPage({ origin, pathname }) {
  return origin === location.origin && pathname !== location.pathname && /^\/console(?!\/policy)(\/|$)/.test(pathname);
}

/** @param {Element} part */
function keepIn(part) {
  if (!chosen) return;
  for (const link of part.querySelectorAll("a")) {
    if (!leadsToAnotherPage(link)) continue;
    const url = new URL(link.href);
    if (url.searchParams.has("merchantId")) continue;
    url.searchParams.set("merchantId", chosen);
    link.href = url.href;
  }
  for (const field of part.querySelectorAll("input[data-chosen-merchant]")) {
    field.setAttribute("value", chosen);
    field.removeAttribute("disabled");
  }
}

keepIn(document.body);
document.addEventListener("htmx:afterSwap", () => keepIn(document.body));

export {};
