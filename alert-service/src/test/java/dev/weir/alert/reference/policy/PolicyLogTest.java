package dev.weir.alert.reference.policy;

import static dev.weir.alert.reference.ReferenceLog.PARTITION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.kafka.LogGap;
import dev.weir.model.event.Field;
import dev.weir.model.list.ListEntry;
import dev.weir.model.log.Input;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PolicyLogTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final List<ConsumerRecord<String, byte[]>> topic = new CopyOnWriteArrayList<>();
    private final List<LogGap> gaps = new CopyOnWriteArrayList<>();
    private final PolicyLog log = new PolicyLog(gaps::add);

    /** Unlike Kafka's own fake, it gives a record again after a seek. */
    private final MockConsumer<String, byte[]> consumer = new MockConsumer<>("none") {
        @Override
        public synchronized ConsumerRecords<String, byte[]> poll(Duration wait) {
            List.copyOf(topic).stream().skip(position(PARTITION)).limit(50).forEach(this::addRecord);
            return super.poll(wait);
        }
    };

    private final Thread reader = new Thread(() -> log.run(consumer));

    @BeforeEach
    void start() {
        reader.start();
    }

    @AfterEach
    void stop() throws InterruptedException {
        consumer.wakeup();
        reader.join();
        assertThat(gaps).isEmpty();
    }

    @Test
    void onlyAPolicyThatWonItsRaceIsAVersion() {
        JoinSettings settings = new JoinSettings(1, 2, Duration.ofDays(3).toMillis());
        append(Wire.write(new Input.SettingsChanged(JoinSettings.INITIAL)));
        submit("first", 0L);
        submit("lost", 0L);
        append(Wire.write(Input.Tick.PLAIN));
        append(Wire.write(
                new Input.ListEntryWritten("a", new ListEntry(Field.IP, "::1", null, null, null), true, "a")));
        append("{\"kind\":\"policy.v1\"}".getBytes(UTF_8));
        append(null);
        append("{ \"text\": \"second\", \"features\": {}, \"actor\": \"a\", \"kind\": \"policy.v1\" }".getBytes(UTF_8));
        append(Wire.write(new Input.SettingsChanged(settings)));

        assertThat(log.awaitRead(topic.size(), PATIENCE)).isTrue();
        assertThat(List.of(text(1), text(2))).containsExactly("first", "second");
        assertThat(log.live().map(PolicyVersion::version)).contains(2L);
        assertThat(log.settings()).contains(settings);
        assertThat(log.find(3, Duration.ZERO)).isEmpty();
    }

    @Test
    void itGoesBackForATextThatItNoLongerHoldsAndThenGoesOn() {
        int versions = 3 * PolicyLog.TEXTS_KEPT;
        for (long live = 0; live < versions; live++) {
            submit("text " + (live + 1), live);
            submit("lost", live);
        }
        assertThat(log.awaitRead(topic.size(), PATIENCE)).isTrue();

        for (int version = 1; version <= versions; version++) {
            assertThat(text(version)).isEqualTo("text " + version);
        }
        submit("newest", null);
        assertThat(text(versions + 1)).isEqualTo("newest");
    }

    private String text(long version) {
        return log.find(version, PATIENCE).orElseThrow().text();
    }

    private void submit(String text, Long ifVersion) {
        append(Wire.write(new Input.PolicySubmitted(text, Map.of(), ifVersion, "analyst", null)));
    }

    private void append(byte[] value) {
        topic.add(new ConsumerRecord<>(PARTITION.topic(), 0, topic.size(), "key", value));
    }
}
