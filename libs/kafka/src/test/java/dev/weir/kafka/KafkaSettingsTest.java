package dev.weir.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Map;
import org.junit.jupiter.api.Test;

class KafkaSettingsTest {
    @Test
    void variablesBecomePropertiesButCannotWeakenAWrite() {
        KafkaSettings settings = new KafkaSettings(Map.of(
                "WEIR_KAFKA_BOOTSTRAP_SERVERS", "localhost:9092",
                "WEIR_KAFKA_SECURITY_PROTOCOL", "SASL_SSL",
                "WEIR_KAFKA_ACKS", "0",
                "WEIR_KEYS_ADMIN", "secret"));
        assertThat(settings.producerProperties())
                .containsEntry("bootstrap.servers", "localhost:9092")
                .containsEntry("security.protocol", "SASL_SSL")
                .containsEntry("acks", "all")
                .doesNotContainValue("secret");
    }

    @Test
    void theBrokersMustBeNamed() {
        assertThatIllegalStateException()
                .isThrownBy(() -> new KafkaSettings(Map.of()))
                .withMessageContaining("WEIR_KAFKA_BOOTSTRAP_SERVERS");
    }
}
