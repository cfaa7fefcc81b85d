package dev.weir.kit.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.net.NetClientOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisEndpointTest {
    @Test
    void tlsVerifiesTheHostAndThePasswordStaysHidden() {
        RedisEndpoint endpoint = new RedisEndpoint("rediss://:hunter+2@cache.example:6380/1");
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
        assertThatThrownBy(() -> new RedisEndpoint(url))
                .hasMessageContaining("WEIR_REDIS_URL")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
