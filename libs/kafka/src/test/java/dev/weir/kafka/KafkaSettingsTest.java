package dev.weir.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    void everyReadersPollIsBounded() {
        KafkaSettings settings = new KafkaSettings(Map.of("WEIR_KAFKA_BOOTSTRAP_SERVERS", "localhost:9092"));
        assertThat(settings.consumerProperties()).containsEntry("max.poll.records", "100");
        KafkaSettings raised = new KafkaSettings(
                Map.of("WEIR_KAFKA_BOOTSTRAP_SERVERS", "localhost:9092", "WEIR_KAFKA_MAX_POLL_RECORDS", "5000"));
        assertThat(raised.consumerProperties()).containsEntry("max.poll.records", "100");
    }

    @Test
    void theBrokersMustBeNamed() {
        assertThatIllegalStateException()
                .isThrownBy(() -> new KafkaSettings(Map.of()))
                .withMessageContaining("WEIR_KAFKA_BOOTSTRAP_SERVERS");
    }

    @ParameterizedTest
    @ValueSource(strings = {"my hunter;", "\"my\"hunter\";", "\"hunter\""})
    void aMisquotedLoginIsRefusedWithoutItsPassword(String password) {
        Map<String, String> environment = Map.of(
                "WEIR_KAFKA_BOOTSTRAP_SERVERS",
                "localhost:9092",
                "WEIR_KAFKA_SASL_JAAS_CONFIG",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=weir password=" + password);
        assertThatIllegalStateException()
                .isThrownBy(() -> new KafkaSettings(environment))
                .withMessageContaining("WEIR_KAFKA_SASL_JAAS_CONFIG")
                .withMessageNotContaining("hunter")
                .withNoCause();
    }
}
