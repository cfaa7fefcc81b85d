package dev.weir.fingerprint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllowedOriginsTest {
    @ParameterizedTest
    @CsvSource({
        "https://shop.example.com, https://shop.example.com, true",
        "' HTTPS://Shop.Example.com:443/ ', https://shop.example.com, true",
        "https://shop.example.com, http://shop.example.com, false",
        "https://shop.example.com, https://shop.example.com:8443, false",
        "https://shop.example.com, https://shop.example.com.example.org, false",
        "https://shop.example.com, https://shop-example.com, false",
        "https://*.example.com, https://a.b.example.com, true",
        "https://*.example.com, https://example.com, false",
        "https://*.example.com, https://notexample.com, false",
        "http://localhost:*, http://localhost:3000, true",
        "http://localhost:*, http://localhost, true",
        "http://localhost:*, http://localhost.example.org, false",
        "http://localhost:*, null, false",
        "http://[::1]:3000, http://[::1]:3000, true",
        "capacitor://localhost, capacitor://localhost, true"
    })
    void matchesWholeOrigins(String entry, String origin, boolean allowed) {
        assertThat(new AllowedOrigins(List.of(entry)).allows(origin)).isEqualTo(allowed);
    }

    @Test
    void anEmptyListAllowsNoPage() {
        assertThat(new AllowedOrigins(List.of()).allows("http://localhost")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "null", "https://*", "shop.example.com", "https://shop.example.com/checkout"})
    void anEntryThatIsNoOriginIsRefused(String entry) {
        assertThatThrownBy(() -> new AllowedOrigins(List.of(entry)))
                .hasMessageContainingAll("weir.fingerprints.allowed-origins", entry);
    }
}
