package dev.weir.systemtests.devices;

import static dev.weir.cli.client.Service.FINGERPRINT;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.client.HttpReply;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.ExtraService;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FingerprintEndpointIT {
    private static final String PATH = "/v1/fingerprints";

    private final Api api = Stack.shared().api();

    private HttpReply post(Object body, String role, Map<String, String> headers) {
        return api.call(FINGERPRINT, "POST", PATH, body, role, headers);
    }

    @Test
    void aPageOfAnotherOriginIsRefusedAndLeavesNoFingerprint() {
        String device = fresh("device");

        HttpReply reply = post(fields("deviceId", device), "sdk", Map.of("Origin", "https://example.org"));

        assertThat(expect(403, reply).path("field").asText()).isEqualTo("Origin");
        assertThat(reply.headers().firstValue("Access-Control-Allow-Origin")).isEmpty();
        assertThat(api.pay("deviceId", device).at("/fingerprint/status").asText())
                .isNotEqualTo("matched");
    }

    @Test
    void theGatewaysOwnHeaderIsNotHeldAgainstTheDevice() {
        Map<String, String> script = Map.of("User-Agent", "curl/8.5.0");
        String direct = fresh("device");
        String relayed = fresh("device");

        expect(202, post(fields("deviceId", direct), "sdk", script));
        expect(202, post(fields("deviceId", relayed), "gateway", script));

        assertThat(api.pay("deviceId", direct).at("/fingerprint/flags"))
                .hasToString("[\"not_a_browser\",\"no_signals\"]");
        assertThat(api.pay("deviceId", relayed).at("/fingerprint/flags")).hasToString("[]");
    }

    @Test
    void aDeviceThatFloodsIsLimitedAndTheGatewayIsNot() {
        Map<String, Object> report = fields("deviceId", fresh("device"));

        HttpReply refused = Stream.generate(() -> post(report, "sdk", Map.of()))
                .limit(1000)
                .filter(reply -> reply.status() != 202)
                .findFirst()
                .orElseThrow();

        assertThat(expect(429, refused).path("code").asText()).isEqualTo("device_limit");
        assertThat(refused.headers().firstValue("Retry-After")).isPresent();
        expect(202, post(report, "gateway", Map.of()));
        expect(202, post(fields("deviceId", fresh("device")), "sdk", Map.of()));
        assertThat(api.call(FINGERPRINT, "GET", "/q/metrics", null, "admin").body())
                .containsPattern("weir_fingerprints_refused_total\\{reason=\"device_limit\",?} [1-9]");
    }

    /** The extra instance is also given every secret, which it has no use for. */
    @Test
    void anAddressMayAddOnlySoManyBytesToTheLog() throws IOException {
        Map<String, String> settings = Map.of("WEIR_FINGERPRINTS_ADDRESS_BYTES", "2K");
        Map<String, Object> report = fields("deviceId", fresh("device"), "signals", Map.of("pad", "語".repeat(1024)));
        try (ExtraService tight = new ExtraService(Stack.shared(), FINGERPRINT, settings)) {
            tight.awaitReady();

            List<HttpReply> replies = Stream.generate(() -> tight.api().call(FINGERPRINT, "POST", PATH, report, "sdk"))
                    .limit(20)
                    .toList();

            assertThat(replies.subList(0, 5)).extracting(HttpReply::status).containsOnly(202);
            assertThat(expect(429, replies.get(19)).path("code").asText()).isEqualTo("address_bytes");
            expect(202, tight.api().call(FINGERPRINT, "POST", PATH, report, "gateway"));
        }
    }
}
