export type Signals = Record<string, string | boolean>;

type VisitorId = string | undefined | Promise<string | undefined>;

export interface Options {
  /** The public `sdk` key. */
  key: string;
  /** Where fingerprint-service is, such as `https://risk.example.com`. By default, where the SDK came from. */
  url?: string;
  /** The name of the inputs that get the device id. By default, `weirDeviceId`. */
  field?: string;
  /**
   * The shop's own id for this browser, such as one from a cookie that its server sets. It must be random, and 16 to
   * 256 letters, digits and `_ . : + / = -`. Without one, the SDK keeps an id in `localStorage`.
   */
  deviceId?: string | (() => string | undefined);
  /** Read, store and send nothing until `consent(true)`. */
  waitForConsent?: boolean;
  /** By default, from the global `FingerprintJS` or `ThumbmarkJS`. `false` asks neither. */
  visitorId?: VisitorId | (() => VisitorId) | false;
}

/** Reports now, and whenever a form with the field is submitted. Later calls do nothing. */
export function start(options: Options): void;

/**
 * `true` ends the wait for consent, and so do `1`, `"1"`, `"true"`, `"yes"` and `"granted"`. Anything else stops all
 * reports, forgets the device id and empties the fields, in every open page of the site.
 */
export function consent(given: boolean | number | string | null | undefined): void;

/** Fills the fields and sends a report, without waiting for it. Returns what `deviceId` does. */
export function report(): string | undefined;

/** The id to send with the payment. There is none before `start`, or without consent. */
export function deviceId(): string | undefined;

export interface Sdk {
  start: typeof start;
  consent: typeof consent;
  report: typeof report;
  deviceId: typeof deviceId;
}

declare global {
  interface Window {
    /** Absent until the script has loaded, and for good if it is blocked. */
    Weir?: Sdk;
  }
}
