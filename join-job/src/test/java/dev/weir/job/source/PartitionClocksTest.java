package dev.weir.job.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.runtime.BytesType;
import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.job.support.Timeline;
import dev.weir.model.log.ClearCards;
import dev.weir.model.log.DeadLetter;
import dev.weir.model.log.Input;
import dev.weir.model.log.Topic;
import dev.weir.model.log.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.operators.StreamFlatMap;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;

class PartitionClocksTest {
    private static final String TOPIC = Topic.EVENTS.topicName();
    private static final byte[] EVENT = Wire.write(Input.EventPosted.of(Timeline.event("login", "a")));

    private static Fetched fetched(int partition, long appendTime, byte[] value) {
        List<Fetched> read = new ArrayList<>();
        new RecordReader(new ClearCards(null))
                .deserialize(
                        new ConsumerRecord<>(
                                TOPIC,
                                partition,
                                7,
                                appendTime,
                                TimestampType.LOG_APPEND_TIME,
                                0,
                                0,
                                null,
                                value,
                                new RecordHeaders(),
                                Optional.empty()),
                        new ListCollector<>(read));
        return read.get(0);
    }

    private static OneInputStreamOperatorTestHarness<Fetched, Message> clocks(OperatorSubtaskState restored)
            throws Exception {
        var harness = new OneInputStreamOperatorTestHarness<>(new StreamFlatMap<>(new PartitionClocks()));
        harness.setup(BytesType.MESSAGES.createSerializer(null));
        harness.initializeState(restored);
        harness.open();
        return harness;
    }

    @Test
    void timeNeverStepsBackInAPartitionEvenAcrossARestore() throws Exception {
        OperatorSubtaskState checkpoint;
        try (var clocks = clocks(null)) {
            clocks.processElement(fetched(0, 9000, Wire.write(Input.Tick.PLAIN)), 0);
            clocks.processElement(fetched(0, 100, EVENT), 0);
            clocks.processElement(fetched(1, 100, EVENT), 0);
            clocks.processElement(fetched(0, 101, Wire.write(new Input.Tick(9001))), 0);
            assertThat(clocks.extractOutputValues())
                    .extracting(Message::timeMillis)
                    .containsExactly(9000L, 100L);
            checkpoint = clocks.snapshot(1, 0);
        }
        try (var clocks = clocks(checkpoint)) {
            clocks.processElement(fetched(0, 102, EVENT), 0);
            assertThat(clocks.extractOutputValues())
                    .extracting(Message::timeMillis)
                    .containsExactly(9001L);
        }
    }

    @Test
    void anUnreadableRecordBecomesADeadLetterAndStillMovesTime() {
        Fetched fetched = fetched(2, 100, "{oops".getBytes(UTF_8));
        assertThat(fetched.stampMillis()).isEqualTo(100);
        assertThat(fetched.message().body())
                .isEqualTo(new Body.Unreadable(new DeadLetter(TOPIC, 2, 7, "join-job", "not valid JSON")));
    }
}
