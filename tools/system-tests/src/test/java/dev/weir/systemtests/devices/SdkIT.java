package dev.weir.systemtests.devices;

import static dev.weir.systemtests.devices.MerchantSite.TAG;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.weir.systemtests.browser.Chromium;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SdkIT {
    private static final String DEVICE_ID = "[0-9a-f]{32}";

    @RegisterExtension
    final Chromium chromium = new Chromium();

    private Page page;
    private MerchantSite site;

    @BeforeEach
    void openSite() throws IOException {
        page = chromium.page();
        site = new MerchantSite(Stack.shared().connection(), page);
    }

    @AfterEach
    void closeSite() {
        if (site != null) {
            site.close();
        }
    }

    @Test
    void reportsOnLoadAndOnPayingUnderOneLastingId() {
        site.open(TAG + TAG);
        String id = site.accepted(1).path("deviceId").asText();
        assertThat(site.field()).matches(DEVICE_ID).isEqualTo(id);

        page.click("#search");
        assertThat(site.sent()).hasSize(1);
        page.click("#pay");
        page.waitForURL("**/paid?weirDeviceId=" + id);
        assertThat(site.sent()).hasSize(2);

        site.open(TAG);
        assertThat(site.field()).isEqualTo(id);
    }

    @Test
    void anIdFromTheShopsCookieOutlivesClearedStorage() {
        site.open(TAG);
        String cookie = site.accepted(1).path("deviceId").asText();
        page.evaluate("localStorage.clear()");

        site.open(TAG.replace("async", "async data-device-id='" + cookie + "'"));

        assertThat(site.accepted(2).path("deviceId").asText()).isEqualTo(cookie);
        assertThat(site.field()).isEqualTo(cookie);
        assertThat(page.evaluate("localStorage.length")).isEqualTo(0);
    }

    @Test
    void aFunctionThatGivesTheIdIsNotCalledBeforeConsent() {
        site.open("""
                <script src='WEIR/v1/sdk.js'></script>
                <script>
                let calls = 0;
                Weir.start({key: 'KEY', waitForConsent: true, deviceId: () => 'from_the_shops_cookie_' + ++calls});
                </script>""");
        assertThat(page.evaluate("Weir.report(), calls")).isEqualTo(0);

        page.evaluate("Weir.consent(true)");

        assertThat(site.accepted(1).path("deviceId").asText()).isEqualTo("from_the_shops_cookie_1");
    }

    @Test
    void anIdThatStrangersWouldShareIsReplacedByTheSdksOwn() {
        site.open(TAG);
        String own = site.accepted(1).path("deviceId").asText();

        for (String shared :
                List.of("", "undefined", "Anonymous", "00000000-0000-0000-0000-000000000000", "{{ cookies.device }}")) {
            site.open(TAG.replace("async", "async data-device-id='" + shared + "'"));
            assertThat(site.field()).as(shared).isEqualTo(own);
        }
    }

    @Test
    void aFormThatCameLateIsFilledBeforeThePagesHandlerReadsIt() {
        site.open(TAG.replace("async", "async data-field='device'"));
        String id = site.accepted(1).path("deviceId").asText();

        Object seen = page.evaluate("""
                () => new Promise(done => {
                  document.body.innerHTML = '<form><input type="hidden" name="device"></form>';
                  const form = document.forms[0];
                  form.onsubmit = event => { event.preventDefault(); done(form.device.value); };
                  form.requestSubmit();
                })""");

        assertThat(seen).isEqualTo(id);
    }

    @Test
    void doesNothingWithoutConsentAndForgetsWhenItIsWithdrawn() {
        site.open(TAG.replace("async", "async data-wait-for-consent"));
        assertThat(page.evaluate("Weir.report()")).isNull();
        assertThat(site.sent()).isEmpty();
        assertThat(site.field()).isEmpty();
        assertThat(page.evaluate("localStorage.length")).isEqualTo(0);

        page.evaluate("Weir.consent(true)");
        assertThat(site.accepted(1).path("deviceId").asText()).isEqualTo(site.field());

        page.evaluate("Weir.consent(false)");
        assertThat(page.evaluate("localStorage.length")).isEqualTo(0);
        page.click("#pay");
        page.waitForURL("**/paid?weirDeviceId=");
        assertThat(site.sent()).hasSize(1);
    }

    @Test
    void consentMayBeKnownBeforeTheScriptLoads() {
        site.open("<script>document.addEventListener('weir:ready', () => Weir.consent(true))</script>"
                + TAG.replace("async", "async data-wait-for-consent"));

        assertThat(site.accepted(1).path("deviceId").asText()).matches(DEVICE_ID);
        assertThat(site.sent()).hasSize(1);
    }

    @Test
    void withStorageDeniedTheIdLastsAsLongAsThePage() {
        site.open("""
                <script>Object.defineProperty(window, 'localStorage', {
                  get() { throw new DOMException('denied', 'SecurityError'); }
                })</script>""" + TAG);
        String id = site.accepted(1).path("deviceId").asText();

        page.click("#pay");

        page.waitForURL("**/paid?weirDeviceId=" + id);
        assertThat(id).matches(DEVICE_ID);
    }

    @Test
    void brokenSignalsAndDamagedStorageCostNoReport() {
        site.open("""
                <script>
                localStorage.setItem('weir.deviceId', 'undefined');
                HTMLCanvasElement.prototype.getContext = Intl.DateTimeFormat = () => { throw new Error('blocked'); };
                Object.defineProperty(navigator, 'platform', {value: 'x'.repeat(5000)});
                window.FingerprintJS = {load: () => Promise.reject(new Error('blocked'))};
                </script>""" + TAG);

        JsonNode report = site.accepted(1);

        assertThat(report.path("deviceId").asText()).matches(DEVICE_ID);
        assertThat(report.path("signals").has("timeZone")).isFalse();
        assertThat(report.at("/signals/userAgent").asText()).contains("Chrome");
    }

    @Test
    void anOlderBrowserSendsABeacon() {
        site.open("<script>delete Request.prototype.keepalive; window.fetch = undefined</script>" + TAG);

        assertThat(site.accepted(1).path("deviceId").asText()).isEqualTo(site.field());
    }

    @Test
    void theModuleKnowsWhereWeirIsAndTakesAVisitorId() {
        site.open("""
                <script type="module">
                import {start, deviceId} from 'WEIR/v1/sdk.mjs';
                start({key: 'KEY', visitorId: async () => 'visitor_1'});
                document.title = deviceId();
                </script>""");

        JsonNode report = site.accepted(2);

        assertThat(report.path("deviceId").asText()).isEqualTo(page.title());
        assertThat(report.path("visitorId").asText()).isEqualTo("visitor_1");
    }

    @Test
    void librariesAreToldNotToCallTheirVendors() {
        site.open(
                "<script>FingerprintJS = {load: async told => ({get: () => ({visitorId: JSON.stringify(told)})})}</script>"
                        + TAG);
        assertThat(site.accepted(2).path("visitorId").asText()).isEqualTo("{\"monitoring\":false}");

        site.open("""
                <script>ThumbmarkJS = {Thumbmark: function (told) {
                  this.get = async () => ({thumbmark: JSON.stringify(told)});
                }}</script>""" + TAG);
        assertThat(site.accepted(4).path("visitorId").asText()).isEqualTo("{\"logging\":false}");
    }

    @Test
    void reportsThatHangOrFailHoldUpNoCheckout() throws IOException {
        String tag;
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            tag = TAG.replace("async", "async data-url='http://127.0.0.1:" + silent.getLocalPort() + "'");
            assertThat(payWith(tag)).matches(DEVICE_ID);
        }
        assertThat(payWith(tag)).matches(DEVICE_ID);
    }

    private String payWith(String tag) {
        site.open(tag);
        page.click("#pay");
        page.waitForURL("**/paid?*");
        return page.url().substring(page.url().indexOf('=') + 1);
    }
}
