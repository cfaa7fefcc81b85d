package dev.weir.alert.webhook.store;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.weir.kafka.KafkaSettings;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.log.Topic;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TopicEndsTest {
    @Test
    void aConsumerThatCannotBeMadeIsAnOutage() {
        KafkaSettings unusable = new KafkaSettings(Map.of(KafkaSettings.BOOTSTRAP_SERVERS, "no port"));

        assertThatExceptionOfType(ProblemException.class)
                .isThrownBy(() -> TopicEnds.of(unusable, Topic.DECISIONS))
                .matches(problem -> problem.status() == 503);
    }
}
