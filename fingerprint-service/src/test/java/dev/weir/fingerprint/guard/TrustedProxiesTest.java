package dev.weir.fingerprint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.event.IpAddresses;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrustedProxiesTest {
    private static final TrustedProxies PROXIES = new TrustedProxies(List.of("10.0.0.0/8", " 2001:db8:f::1"));

    private static String client(TrustedProxies proxies, String peer, String... lines) {
        return proxies.clientOf(IpAddresses.address(peer).orElseThrow(), List.of(lines))
                .toCanonicalString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.9       | 198.51.100.1                        | 192.0.2.9
            10.0.0.1        | 198.51.100.1                        | 198.51.100.1
            ::ffff:10.0.0.1 | 198.51.100.1                        | 198.51.100.1
            2001:db8:f::1   | 203.0.113.5, 198.51.100.1, 10.0.0.2 | 198.51.100.1
            10.0.0.1        | made up,198.51.100.1                | 198.51.100.1
            10.0.0.1        | 203.0.113.5, unknown                | 10.0.0.1
            10.0.0.1        | 198.51.100.1:50123                  | 198.51.100.1
            10.0.0.1        | [2001:db8::7]:50123                 | 2001:db8::7
            10.0.0.1        | 2001:db8::7                         | 2001:db8::7
            10.0.0.1        | 10.0.0.3, 10.0.0.2                  | 10.0.0.3
            """)
    void theClientIsTheFirstStrangerFromTheRight(String peer, String header, String expected) {
        assertThat(client(PROXIES, peer, header)).isEqualTo(expected);
    }

    @Test
    void severalLinesAreOneList() {
        assertThat(client(PROXIES, "10.0.0.1", "203.0.113.5", "198.51.100.1")).isEqualTo("198.51.100.1");
        assertThat(client(PROXIES, "10.0.0.1")).isEqualTo("10.0.0.1");
    }

    @Test
    void byDefaultNotEvenLoopbackIsBelieved() {
        assertThat(client(new TrustedProxies(List.of()), "127.0.0.1", "198.51.100.1"))
                .isEqualTo("127.0.0.1");
    }

    @Test
    void aHostNameIsRefused() {
        assertThatThrownBy(() -> new TrustedProxies(List.of("proxy.example.com")))
                .hasMessageContaining("weir.fingerprints.trusted-proxies");
    }
}
