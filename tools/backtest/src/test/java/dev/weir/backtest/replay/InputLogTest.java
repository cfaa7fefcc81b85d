package dev.weir.backtest.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.log.Input;
import dev.weir.model.log.Logged;
import dev.weir.model.log.Topic;
import dev.weir.model.log.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;

class InputLogTest {
    @Test
    void timeIsTheRunningMaximumOfEachPartitionUpToTheCut() {
        var first = List.of(
                record(100, profile("a")),
                record(90, profile("stepped back")),
                record(95, Wire.write(new Input.Tick(150))),
                record(96, profile("after the floor")),
                record(200, profile("at the cut")),
                record(10, profile("behind the cut")));
        var second = List.of(record(120, "not JSON".getBytes(UTF_8)), record(110, profile("b")));
        List<Logged> merged = new ArrayList<>();

        InputLog.merged(List.of(first.iterator(), second.iterator()), 200).forEachRemaining(merged::add);

        assertThat(merged)
                .extracting(logged -> logged.timeMillis() + " " + ((Input.ProfileWritten) logged.input()).userId())
                .containsExactly("100 a", "100 stepped back", "120 b", "150 after the floor");
    }

    private static byte[] profile(String userId) {
        return Wire.write(new Input.ProfileWritten(userId, Map.of()));
    }

    private static ConsumerRecord<String, byte[]> record(long time, byte[] value) {
        return new ConsumerRecord<>(
                Topic.REFERENCE.topicName(),
                0,
                0,
                time,
                TimestampType.LOG_APPEND_TIME,
                0,
                0,
                "key",
                value,
                new RecordHeaders(),
                Optional.empty());
    }
}
