/* What the browser SDK must do, in every browser. SdkIT serves this. */
import { check, equal, isDeviceId, open, runAll, until } from "./harness.mjs";

const SCRIPT = "<script src='WEIR/v1/sdk.js'></script>";
const SHADOW_FORM = `<form action="/paid"><input type="hidden" name="weirDeviceId"><button>Pay</button></form>`;

function tag(attributes = "") {
  return `<script async ${attributes} src='WEIR/v1/sdk.js' data-key='KEY'></script>`;
}

function shadowIn(parent, html) {
  const root = parent.appendChild(parent.ownerDocument.createElement("div")).attachShadow({ mode: "open" });
  root.innerHTML = html;
  return root;
}

check("reports on load and on paying, under one lasting id", async () => {
  const page = await open(tag() + tag());
  const id = (await page.accepted(1)).deviceId;
  isDeviceId(id);
  equal(page.field, id);

  page.find("#search").click();
  equal((await page.sent()).length, 1, "reports");
  equal(await page.pay(), id);
  equal((await page.sent()).length, 2, "reports");

  equal((await open(tag())).field, id);
  return id;
});

check("an id from the shop's cookie outlives cleared storage", async () => {
  const first = await open(tag());
  const cookie = first.field;
  // Left open, it could store a new id as it reports.
  first.close();
  localStorage.clear();

  const page = await open(tag(`data-device-id='${cookie}'`));

  equal([(await page.accepted(1)).deviceId, page.field, localStorage.length], [cookie, cookie, 0]);
});

check("a function that gives the id is not called before consent", async () => {
  const page = await open(`${SCRIPT}<script>
    var calls = 0;
    Weir.start({key: 'KEY', waitForConsent: true, deviceId: () => 'from_the_shops_cookie_' + ++calls});
    </script>`);
  page.window.Weir.report();
  equal(page.window.calls, 0);

  page.window.Weir.consent(true);

  equal((await page.accepted(1)).deviceId, "from_the_shops_cookie_1");
});

check("an id that strangers would share is replaced by the SDK's own", async () => {
  const own = (await open(tag())).field;

  for (const shared of ["", "undefined", "Anonymous", "00000000-0000-0000-0000-000000000000", "{{ cookies.device }}"]) {
    equal((await open(tag(`data-device-id='${shared}'`))).field, own, shared);
  }
});

check("a form that came late is filled before the page's handler reads it", async () => {
  const page = await open(tag("data-field='device'"));
  const id = (await page.accepted(1)).deviceId;
  page.find("body").innerHTML = '<form><input type="hidden" name="device"></form>';
  const form = page.find("form");
  let seen;
  form.onsubmit = (event) => {
    event.preventDefault();
    seen = form.device.value;
  };

  form.requestSubmit();

  equal(seen, id);
});

check("a form in nested shadow roots is filled, and reports when it is submitted", async () => {
  const page = await open(tag("data-wait-for-consent"));
  const root = shadowIn(shadowIn(page.find("body"), ""), SHADOW_FORM);

  page.window.Weir.consent(true);

  const id = (await page.accepted(1)).deviceId;
  equal(root.querySelector("input").value, id);
  equal(await page.pay(() => root.querySelector("form").requestSubmit()), id);
  equal((await page.sent()).length, 2, "reports");
});

check("a shadow root that came late is filled as the user pays", async () => {
  const page = await open(tag());
  const id = (await page.accepted(1)).deviceId;

  const root = shadowIn(page.find("body"), SHADOW_FORM);

  equal(await page.pay(() => root.querySelector("button").click()), id);
  equal((await page.sent()).length, 2, "reports");
});

check("elements that bear the names of globals stop nothing", async () => {
  const named = "<p id='Weir'></p><p id='FingerprintJS'></p><img name='currentScript'>";
  const thumbmark = `<script>
    ThumbmarkJS = {Thumbmark: function () { this.get = async () => ({thumbmark: 'mark'}); }};
    </script>`;
  const page = await open(named + thumbmark + tag());
  equal((await page.accepted(2)).visitorId, "mark");
  equal(page.window.Weir.deviceId(), page.field);

  const module = await open(`<form id='Weir'><input name='start'></form>
    <script type='module'>import {start} from 'WEIR/v1/sdk.mjs'; start({key: 'KEY'});</script>`);
  equal((await module.accepted(1)).deviceId, module.field);
});

check("does nothing without consent, and forgets when it is withdrawn", async () => {
  const page = await open(tag("data-wait-for-consent"));
  const weir = page.window.Weir;
  equal([weir.report(), await page.sent(), page.field, localStorage.length], [undefined, [], "", 0]);

  weir.consent(true);
  equal((await page.accepted(1)).deviceId, page.field);

  weir.consent(false);
  equal(localStorage.length, 0);
  equal(await page.pay(), "");
  equal((await page.sent()).length, 1, "reports");
});

check("consent may be known before the script loads", async () => {
  const early = "<script>document.addEventListener('weir:ready', () => Weir.consent(true))</script>";
  const page = await open(early + tag("data-wait-for-consent"));

  isDeviceId((await page.accepted(1)).deviceId);
  equal((await page.sent()).length, 1, "reports");
});

check("yes and no are understood in their usual spellings", async () => {
  const page = await open(tag("data-wait-for-consent='false'"));
  const id = page.field;
  isDeviceId(id);

  for (const yes of [true, 1, "1", "true", "Yes", "granted"]) {
    page.window.Weir.consent(yes);
    equal(page.field, id, `the id after consent(${yes})`);
  }
  for (const no of [false, 0, "0", "false", "denied", "", null, undefined, Promise.resolve(true)]) {
    page.window.Weir.consent(true);
    page.window.Weir.consent(no);
    equal([page.field, localStorage.length], ["", 0], `after consent(${no})`);
  }
});

check("a withdrawal reaches the site's other pages, and so does its undoing", async () => {
  const settings = await open(tag());
  const [own, cookie] = [await open(tag()), await open(tag("data-device-id='from_the_shops_cookie'"))];
  const waiting = await open(tag("data-wait-for-consent"));
  const deleted = (await own.accepted(1)).deviceId;
  await cookie.accepted(1);

  settings.window.Weir.consent(false);
  await until("the fields are empty", () => own.field === "" && cookie.field === "");
  for (const page of [own, cookie]) {
    equal([page.window.Weir.report(), (await page.sent()).length], [undefined, 1]);
  }
  equal(localStorage.length, 0);

  settings.window.Weir.consent(true);
  equal((await own.accepted(2)).deviceId, settings.field);
  equal([settings.field === deleted, waiting.field], [false, ""]);
});

check("a deleted id is not used again, even before the page has heard why", async () => {
  const [settings, page] = [await open(tag()), await open(tag())];
  const deleted = page.field;

  settings.window.Weir.consent(false);

  equal(page.window.Weir.report() === deleted, false, "whether the id is the deleted one");
  await until("the field is empty", () => page.field === "");
  equal(localStorage.length, 0);
});

check("with storage denied, the id lasts as long as the page", async () => {
  const page = await open(`<script>Object.defineProperty(window, 'localStorage', {
      get() { throw new DOMException('denied', 'SecurityError'); }
    })</script>${tag()}`);
  const id = (await page.accepted(1)).deviceId;

  isDeviceId(id);
  equal(await page.pay(), id);
});

check("broken signals and damaged storage cost no report", async () => {
  const page = await open(`<script>
    localStorage.setItem('weir.deviceId', 'undefined');
    HTMLCanvasElement.prototype.getContext = Intl.DateTimeFormat = () => { throw new Error('blocked'); };
    Object.defineProperty(navigator, 'platform', {value: 'x'.repeat(5000)});
    window.FingerprintJS = {load: () => Promise.reject(new Error('blocked'))};
    </script>${tag()}`);

  const { deviceId, signals } = await page.accepted(1);

  isDeviceId(deviceId);
  equal([signals.timeZone, signals.userAgent], [undefined, navigator.userAgent]);
});

check("an older browser sends a beacon", async () => {
  const old = "<script>delete Request.prototype.keepalive; window.fetch = window.BroadcastChannel = undefined</script>";
  const page = await open(old + tag());

  await page.sent();
  return page.field;
});

check("the module knows where Weir is, and takes a visitor id", async () => {
  const page = await open(`<script type="module">
    import {start, deviceId} from 'WEIR/v1/sdk.mjs';
    start({key: 'KEY', visitorId: async () => 'visitor_1'});
    window.id = deviceId();
    </script>`);

  const report = await page.accepted(2);

  equal([report.deviceId, report.visitorId], [page.window.id, "visitor_1"]);
});

check("libraries are told not to call their vendors", async () => {
  const fingerprintJs = await open(`<script>
    FingerprintJS = {load: async told => ({get: () => ({visitorId: JSON.stringify(told)})})};
    </script>${tag()}`);
  equal((await fingerprintJs.accepted(2)).visitorId, '{"monitoring":false}');

  const thumbmark = await open(`<script>ThumbmarkJS = {Thumbmark: function (told) {
      this.get = async () => ({thumbmark: JSON.stringify(told)});
    }}</script>${tag()}`);
  equal((await thumbmark.accepted(2)).visitorId, '{"logging":false}');
});

for (const library of ["fingerprintjs", "thumbmarkjs"]) {
  check(`the real ${library} gives a visitor id`, async () => {
    const page = await open(`${tag()}<script defer src='/${library}.js'></script>`);

    const report = await page.accepted(2);

    isDeviceId(report.visitorId);
    return report.deviceId;
  });
}

check("reports that hang or fail hold up no checkout", async () => {
  for (const service of ["/broken", "/silent"]) {
    const page = await open(tag(`data-url='${service}'`));
    await page.sent();
    isDeviceId(await page.pay());
  }
});

await runAll();
