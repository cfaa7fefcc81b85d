/* Weir's browser SDK as an ES module. Apache-2.0. */
import "./sdk.js";

/** Served beside the API, the module knows where Weir is. A bundled copy has to be told. */
const home = /^(https?:.*)\/v1\/sdk\.mjs([?#].*)?$/.exec(import.meta.url)?.[1];
const sdk = typeof window === "undefined" ? undefined : window.Weir;

/** @type {import("./sdk.mjs").Sdk["start"]} */
export const start = (options) => sdk?.start({ ...options, url: options?.url ?? home });

/** @type {import("./sdk.mjs").Sdk["consent"]} */
export const consent = (given) => sdk?.consent(given);

/** @type {import("./sdk.mjs").Sdk["report"]} */
export const report = () => sdk?.report();

/** @type {import("./sdk.mjs").Sdk["deviceId"]} */
export const deviceId = () => sdk?.deviceId();
