package dev.weir.alert.console.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProviderTest {
    private static final Map<String, String> WHOLE = Map.of(
            "weir.oidc.issuer", "https://id.example.com/realms/staff",
            "weir.oidc.client-id", "weir",
            "weir.oidc.client-secret", "s3cret",
            "weir.oidc.console-url", "https://weir.example.com/");

    @Test
    void itIsOffUnlessItIsSetUp() {
        assertThat(provider(Map.of())).isEmpty();
        assertThat(provider(WHOLE).orElseThrow().origin()).isEqualTo("https://weir.example.com");
    }

    @ParameterizedTest
    @CsvSource({
        "client-secret, '', also needs WEIR_OIDC_CLIENT_SECRET",
        "issuer, http://id.example.com, WEIR_OIDC_ISSUER must be an https",
        "console-url, weir.example.com, WEIR_OIDC_CONSOLE_URL must be an https",
        "console-url, https://example.com/weir, must have no path",
        "session-length, 0s, WEIR_OIDC_SESSION_LENGTH"
    })
    void aWrongSettingIsNamed(String name, String value, String message) {
        Map<String, String> settings = new HashMap<>(WHOLE);
        settings.put("weir.oidc." + name, value);

        assertThatThrownBy(() -> provider(settings)).hasMessageContaining(message);
    }

    private static Optional<Provider> provider(Map<String, String> settings) {
        return Provider.of(new SmallRyeConfigBuilder()
                .withMapping(ProviderSettings.class)
                .withConverter(Duration.class, 200, new DurationConverter())
                .withDefaultValues(settings)
                .build()
                .getConfigMapping(ProviderSettings.class));
    }
}
