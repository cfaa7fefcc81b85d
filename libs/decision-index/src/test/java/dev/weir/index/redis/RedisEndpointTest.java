package dev.weir.index.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.net.NetClientOptions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedisEndpointTest {
    @Test
    void tlsVerifiesTheHostAndThePasswordStaysHidden() {
        RedisEndpoint endpoint =
                RedisEndpoint.fromEnvironment(Map.of("WEIR_REDIS_URL", "rediss://:hunter+2@cache.example:6380/1"));
        NetClientOptions network = endpoint.options().getNetClientOptions();

        assertThat(network.isSsl()).isTrue();
        assertThat(network.isTrustAll()).isFalse();
        assertThat(network.getHostnameVerificationAlgorithm()).isEqualTo("HTTPS");
        assertThat(endpoint.options().getEndpoint()).contains("hunter%2B2");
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
        assertThatThrownBy(() -> RedisEndpoint.fromEnvironment(Map.of("WEIR_REDIS_URL", url)))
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
        assertThatThrownBy(() -> RedisEndpoint.fromEnvironment(Map.of("WEIR_REDIS_URL", url, variable, value)))
                .hasMessageContainingAll(variable, advice)
                .hasMessageNotContaining(value);
    }
}
