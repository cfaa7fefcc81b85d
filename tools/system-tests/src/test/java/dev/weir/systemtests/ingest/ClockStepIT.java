package dev.weir.systemtests.ingest;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.Service;
import dev.weir.kafka.InputKeys;
import dev.weir.model.log.Input;
import dev.weir.model.log.Topic;
import dev.weir.model.log.Wire;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.PartitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A floor an hour ahead leaves the log as a broker's clock does that has jumped an hour forward and back. */
@EnabledIfSystemProperty(named = "weir.slow", matches = "true", disabledReason = "it runs with -Dweir.slow")
class ClockStepIT {
    @Test
    void decisionsGoOnInOrderWhileTimeCrawlsAndAcrossARestart() throws Exception {
        try (Stack stack = Stack.startPrivate(Map.of())) {
            Api api = stack.api();
            Instant peak = Instant.now().plus(Duration.ofHours(1));
            tickAll(stack, new Input.Tick(peak.toEpochMilli()));
            for (Service service : List.of(INGEST, ALERT)) {
                Await.until(
                        "the step back in a metric of " + service,
                        () -> metrics(api, service).contains("weir_clock_step_back_seconds 35"));
            }
            assertEachWriteIsSeenByTheNextPayment(api, peak);
            stack.kill("ingest-service");
            stack.awaitReady();
            assertEachWriteIsSeenByTheNextPayment(api, peak);
        }
    }

    private static void assertEachWriteIsSeenByTheNextPayment(Api api, Instant peak) {
        for (int i = 0; i < 5; i++) {
            String user = fresh("user");
            assertThat(api.pay("userId", user).path("verdict").asText()).isEqualTo("allow");
            api.enlist("block", "userId", user);
            JsonNode decision = api.pay("userId", user);
            assertThat(decision.path("verdict").asText()).isEqualTo("block");
            assertThat(Instant.parse(decision.path("time").asText())).isAfter(peak);
        }
    }

    private static String metrics(Api api, Service service) {
        return api.call(service, "GET", "/q/metrics", null, "admin").body();
    }

    private static void tickAll(Stack stack, Input.Tick tick) throws Exception {
        try (Producer<String, byte[]> producer = stack.kafka().producer(Map.of())) {
            for (Topic topic : Topic.INPUTS) {
                for (PartitionInfo at : producer.partitionsFor(topic.topicName())) {
                    producer.send(new ProducerRecord<>(
                                    at.topic(), at.partition(), InputKeys.of(tick), Wire.write(tick)))
                            .get();
                }
            }
        }
    }
}
