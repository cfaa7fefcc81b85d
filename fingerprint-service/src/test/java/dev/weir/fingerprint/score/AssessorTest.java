package dev.weir.fingerprint.score;

import static dev.weir.fingerprint.score.Flag.ANONYMOUS_IP;
import static dev.weir.fingerprint.score.Flag.AUTOMATION;
import static dev.weir.fingerprint.score.Flag.CLOCK_SKEW;
import static dev.weir.fingerprint.score.Flag.EMULATOR;
import static dev.weir.fingerprint.score.Flag.HEADLESS;
import static dev.weir.fingerprint.score.Flag.HOOKED;
import static dev.weir.fingerprint.score.Flag.NOT_A_BROWSER;
import static dev.weir.fingerprint.score.Flag.NO_SIGNALS;
import static dev.weir.fingerprint.score.Flag.PLATFORM_MISMATCH;
import static dev.weir.fingerprint.score.Flag.ROOTED;
import static dev.weir.fingerprint.score.Flag.SOFTWARE_RENDERING;
import static dev.weir.fingerprint.score.Flag.TIME_ZONE_MISMATCH;
import static dev.weir.fingerprint.score.Flag.USER_AGENT_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.event.Geo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class AssessorTest {
    private static final Instant NOW = Instant.parse("2027-01-04T09:30:00Z");
    private static final Assessor ASSESSOR = new Assessor(Clock.fixed(NOW, ZoneOffset.UTC));
    private static final Reporter RELAY = new Reporter.Relay();
    private static final String CHROME =
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";
    private static final String HEADLESS_CHROME = CHROME.replace("Chrome", "HeadlessChrome");
    private static final String FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";
    private static final String SWIFTSHADER =
            "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver)";

    private static Signals page(String agent, String platform, String renderer, String zone) {
        return new Signals(false, agent, platform, renderer, zone, false, false, false, false);
    }

    private static Signals app(boolean emulator, boolean rooted, boolean hooked) {
        return new Signals(true, null, null, null, null, false, emulator, rooted, hooked);
    }

    private static Reporter device(String header) {
        return new Reporter.Device("192.0.2.1", header);
    }

    private static Set<Flag> flags(Signals signals, Reporter reporter) {
        return ASSESSOR.assess(signals, NOW, reporter, null).flags();
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/ordinary-browsers.txt", delimiter = '|')
    void anOrdinaryBrowserRaisesNothing(String name, String platform, String renderer, String agent) {
        Signals signals = page(agent, platform, renderer, "Europe/Berlin");

        Assessment assessment = ASSESSOR.assess(signals, NOW, device(agent), new Geo("DE", 64496L, false));

        assertThat(assessment.flags()).isEmpty();
        assertThat(assessment.riskScore()).isZero();
    }

    @Test
    void torBrowserScoresLow() {
        Reporter header = device("Mozilla/5.0 (Windows NT 10.0; rv:128.0) Gecko/20100101 Firefox/128.0");
        Signals signals = page(FIREFOX, "Linux x86_64", "Mozilla", "Atlantic/Reykjavik");

        Assessment assessment = ASSESSOR.assess(signals, NOW, header, new Geo("NL", null, true));

        assertThat(assessment.flagNames()).containsExactly("anonymous_ip", "time_zone_mismatch");
        assertThat(assessment.riskScore()).isEqualTo(25);
    }

    @Test
    void everyInnocentSignTogetherStaysBelowReview() {
        Signals remoteDesktop = page(CHROME, "Win32", "ANGLE (Microsoft, Microsoft Basic Render Driver)", "Asia/Tokyo");

        Assessment assessment =
                ASSESSOR.assess(remoteDesktop, NOW.minusSeconds(3600), device(CHROME), new Geo("US", null, true));

        assertThat(assessment.flags()).containsOnly(SOFTWARE_RENDERING, ANONYMOUS_IP, CLOCK_SKEW, TIME_ZONE_MISMATCH);
        assertThat(assessment.riskScore()).isEqualTo(60);
    }

    @Test
    void aDrivenHeadlessBrowserIsCappedAtTheMost() {
        Signals signals = new Signals(false, HEADLESS_CHROME, "Win32", SWIFTSHADER, "UTC", true, false, false, false);

        Assessment assessment = ASSESSOR.assess(signals, NOW, device(HEADLESS_CHROME), null);

        assertThat(assessment.flags()).containsOnly(AUTOMATION, HEADLESS, SOFTWARE_RENDERING);
        assertThat(assessment.riskScore()).isEqualTo(100);
    }

    @Test
    void headlessShowsInEitherAgent() {
        assertThat(flags(page(CHROME, "Win32", null, null), device(HEADLESS_CHROME)))
                .containsOnly(HEADLESS, USER_AGENT_MISMATCH);
        assertThat(flags(page(HEADLESS_CHROME, "Win32", null, null), RELAY)).containsOnly(HEADLESS);
        assertThat(flags(Signals.NONE, device(HEADLESS_CHROME))).containsOnly(HEADLESS, NO_SIGNALS);
    }

    @Test
    void agentsAreHeldAgainstThePlatformAndEachOther() {
        assertThat(flags(page(CHROME, "Linux x86_64", null, null), device(CHROME)))
                .containsOnly(PLATFORM_MISMATCH);
        assertThat(flags(page(null, "MacIntel", null, null), device(CHROME))).containsOnly(PLATFORM_MISMATCH);
        assertThat(flags(page(CHROME, "Win32", null, null), device(FIREFOX))).containsOnly(USER_AGENT_MISMATCH);
        assertThat(flags(page(CHROME, "Win32", null, null), device(CHROME.replace("140", "141"))))
                .isEmpty();
    }

    @Test
    void aScriptIsNoBrowser() {
        assertThat(flags(Signals.NONE, device("curl/8.5.0"))).containsOnly(NOT_A_BROWSER, NO_SIGNALS);
        assertThat(flags(Signals.NONE, device(null))).containsOnly(NOT_A_BROWSER, NO_SIGNALS);
        assertThat(flags(page(CHROME, "Win32", null, null), device("python-requests/2.32.3")))
                .containsOnly(NOT_A_BROWSER, USER_AGENT_MISMATCH);
    }

    @Test
    void aRelayIsNotJudgedByItsOwnRequest() {
        assertThat(flags(Signals.NONE, RELAY)).isEmpty();
        assertThat(flags(page(CHROME, "Win32", null, null), RELAY)).isEmpty();
    }

    @Test
    void anAppIsJudgedByItsOwnChecks() {
        Reporter okhttp = device("okhttp/4.12.0");

        assertThat(flags(app(false, false, false), okhttp)).isEmpty();
        assertThat(flags(app(true, false, false), okhttp)).containsOnly(EMULATOR);
        assertThat(flags(app(false, true, false), okhttp)).containsOnly(ROOTED);
        assertThat(flags(app(false, false, true), RELAY)).containsOnly(HOOKED);
    }

    @ParameterizedTest
    @CsvSource({"600, false, false", "601, true, true", "-600, false, false", "-601, true, false"})
    void aClockMayBeTenMinutesOutAndARelayMayBeLate(long seconds, boolean direct, boolean relayed) {
        Signals signals = page(CHROME, "Win32", null, null);
        Instant collectedAt = NOW.plusSeconds(seconds);

        assertThat(ASSESSOR.assess(signals, collectedAt, device(CHROME), null)
                        .flags()
                        .contains(CLOCK_SKEW))
                .isEqualTo(direct);
        assertThat(ASSESSOR.assess(signals, collectedAt, RELAY, null).flags().contains(CLOCK_SKEW))
                .isEqualTo(relayed);
    }

    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin, AT, false",
        "Pacific/Honolulu, US, false",
        "Asia/Calcutta, IN, false",
        "Europe/Kiev, UA, false",
        "UTC, GB, false",
        "Etc/Unknown, DE, false",
        "Europe/Berlin, ZZ, false",
        "Asia/Shanghai, US, true",
        "UTC, DE, true"
    })
    void aTimeZoneIsHeldAgainstTheCountrysOffsets(String zone, String country, boolean flagged) {
        Assessment assessment = ASSESSOR.assess(page(null, null, null, zone), NOW, RELAY, new Geo(country, null, null));

        assertThat(assessment.flags().contains(TIME_ZONE_MISMATCH)).isEqualTo(flagged);
    }

    @Test
    void theManualGivesEveryFlagWithItsWeight() throws IOException {
        String manual = Files.readString(Path.of("../docs/reference/devices.md"));

        for (Flag flag : Flag.values()) {
            assertThat(manual).contains("| `%s` | %d |".formatted(flag.jsonName(), flag.weight()));
        }
    }
}
