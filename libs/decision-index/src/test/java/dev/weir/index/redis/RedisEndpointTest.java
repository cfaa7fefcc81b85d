package dev.weir.index.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedisEndpointTest {
    @Test
    void aPlusSignInThePasswordIsKeptAndThePasswordStaysHidden() {
        RedisEndpoint endpoint = new RedisEndpoint(Map.of("WEIR_REDIS_URL", "rediss://:hunter+2@cache.example:6380/1"));

        assertThat(endpoint.getHosts()).extracting(URI::getRawUserInfo).containsExactly(":hunter%2B2");
        assertThat(endpoint).hasToString("cache.example:6380");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "http://:hunter2@host",
                "redis://:hunter2 @host",
                "redis://:hunter2/x@host",
                "redis://:hunter2@host/db"
            })
    void aWrongUrlIsRefusedWithoutBeingQuoted(String url) {
        assertThatThrownBy(() -> new RedisEndpoint(Map.of("WEIR_REDIS_URL", url)))
                .hasMessageContaining("WEIR_REDIS_URL")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource({
        "redis://host, WEIR_REDIS_TLS_CA, pom.xml, must begin with rediss://",
        "rediss://host, WEIR_REDIS_TLS_KEY, -----BEGIN PRIVATE KEY-----, must be the path of a PEM file",
        "rediss://host, WEIR_REDIS_TLS_CERTIFICATE, pom.xml, set both"
    })
    void aTlsSettingThatWouldDoNothingIsRefusedByName(String url, String variable, String value, String advice) {
        assertThatThrownBy(() -> new RedisEndpoint(Map.of("WEIR_REDIS_URL", url, variable, value)))
                .hasMessageContainingAll(variable, advice)
                .hasMessageNotContaining(value);
    }
}
