package dev.weir.fingerprint.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.fingerprint.score.Assessor;
import dev.weir.fingerprint.score.Reporter;
import dev.weir.model.event.Geo;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input.FingerprintPosted;
import dev.weir.model.log.Wire;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class IntakeTest {
    private static final Geo VPN = new Geo("DE", 64496L, true);
    private static final Intake INTAKE =
            new Intake(new Assessor(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC)), Map.of("192.0.2.1", VPN)::get);
    private static final Reporter DEVICE = new Reporter.Device("192.0.2.1", "okhttp/4.12.0");
    private static final Reporter RELAY = new Reporter.Relay();

    private static FingerprintPosted post(Reporter reporter, Map<String, ?> body) {
        return INTAKE.recordOf(new ReportReader(Optional::empty).read(Json.MAPPER.valueToTree(body)), reporter);
    }

    @Test
    void aDevicesRecordHoldsItsScoreAndWhatWasKnownOfItsAddress() {
        Map<String, Object> signals = Map.of("app", "android", "rooted", true);

        assertThat(post(DEVICE, Map.of("deviceId", "d", "visitorId", "v", "version", "3.1", "signals", signals)))
                .isEqualTo(new FingerprintPosted(
                        "d", new Fingerprint(45, List.of("rooted", "anonymous_ip"), "3.1", "v", VPN), null, signals));
    }

    @Test
    void ofADevicesSignalsTheLogKeepsTheScoredOnesThatFitAndAllOfThemCount() {
        Map<String, Object> signals = Map.of(
                "app",
                "ios",
                "platform",
                "語".repeat(100),
                "userAgent",
                "語".repeat(100),
                "renderer",
                "SwiftShader" + "x".repeat(1000),
                "padding",
                "x");
        Map<String, Object> body = Map.of("deviceId", "d", "signals", signals);

        FingerprintPosted posted = post(DEVICE, body);

        assertThat(posted.signals()).containsOnlyKeys("app", "platform");
        assertThat(Json.bytes(posted.signals())).hasSizeLessThanOrEqualTo(Intake.MAX_PUBLIC_SIGNAL_BYTES);
        assertThat(posted.fingerprint().flags()).contains("software_rendering");
        assertThat(post(RELAY, body).signals()).isEqualTo(signals);
    }

    @Test
    void anOrdinaryBrowsersReportIsKeptWholeInAbout500Bytes() {
        Map<String, Object> signals = Map.of(
                "userAgent",
                "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36",
                "renderer",
                "ANGLE (Intel, Intel(R) UHD Graphics 620 (0x00005917) Direct3D11 vs_5_0 ps_5_0, D3D11)",
                "platform",
                "Win32",
                "timeZone",
                "Europe/Berlin",
                "webdriver",
                false,
                "driverGlobals",
                false);

        FingerprintPosted posted =
                post(DEVICE, Map.of("deviceId", "d".repeat(32), "version", "1.1.0", "signals", signals));

        assertThat(posted.signals()).isEqualTo(signals);
        assertThat(Wire.write(posted)).hasSizeBetween(400, 600);
    }

    @Test
    void aDeviceMayGiveNeitherItsScoreNorItsAddress() {
        Map.of("riskScore", 0, "ip", "198.51.100.1").forEach((field, value) -> {
            assertThatThrownBy(() -> post(DEVICE, Map.of("deviceId", "d", field, value)))
                    .hasMessageStartingWith(field)
                    .hasFieldOrPropertyWithValue("status", 403);
        });
    }

    @Test
    void aRelayMayGiveBothAndTheFlagsStay() {
        assertThat(post(RELAY, Map.of("deviceId", "d", "riskScore", 0, "ip", "192.0.2.1"))
                        .fingerprint())
                .isEqualTo(new Fingerprint(0, List.of("anonymous_ip"), null, null, VPN));
        assertThat(post(RELAY, Map.of("deviceId", "d")).fingerprint())
                .isEqualTo(new Fingerprint(0, List.of(), null, null, null));
    }
}
