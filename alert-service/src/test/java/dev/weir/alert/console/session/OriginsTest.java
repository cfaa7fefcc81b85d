package dev.weir.alert.console.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.alert.console.web.Links;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OriginsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://example.org/console",
                "//example.org",
                "/\\example.org",
                "/console/../v1/keys",
                "/console.example.org",
                "/console\r\nX: y",
                "javascript:1",
                ""
            })
    void signingInLeadsNowhereButToTheConsole(String next) {
        assertThat(Origins.ownPage(next)).isEqualTo("/console");
    }

    @Test
    void anyLinkOfTheConsoleSurvivesSigningIn() {
        String link = Links.decision("transaction", "a/b c&d=é*~'<");

        assertThat(Origins.ownPage(link)).isEqualTo(link);
    }

    @ParameterizedTest
    @CsvSource({
        "same-origin, https://risk.example.org, false",
        "same-site,   https://shop.example.org, true",
        "cross-site,  https://example.com,      true",
        ",            https://inner:8082,       false",
        ",            http://inner:8086,        true",
        ",            null,                     true",
        ",            ,                         false"
    })
    void aRequestFromAnotherOriginIsForeign(String fetchSite, String origin, boolean foreign) {
        assertThat(Origins.isForeign(fetchSite, origin, "inner:8082")).isEqualTo(foreign);
    }

    @ParameterizedTest
    @CsvSource({
        "http://127.0.0.1:8082,        false",
        "http://localhost,             false",
        "http://[::1]:8082,            false",
        "https://localhost,            true",
        "http://localhost.example.org, true",
        "https://risk.example.org,     true",
        ",                             true"
    })
    void theCookieIsSecureButOnPlainLoopback(String origin, boolean secure) {
        String cookie = SessionCookie.of(SessionToken.random(), origin);

        assertThat(cookie).contains("; HttpOnly", "; SameSite=Lax");
        assertThat(cookie.endsWith("; Secure")).isEqualTo(secure);
    }
}
