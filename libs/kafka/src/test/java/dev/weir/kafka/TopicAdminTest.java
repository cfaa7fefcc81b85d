package dev.weir.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.log.Topic;
import java.util.List;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.junit.jupiter.api.Test;

class TopicAdminTest {
    private static Config config(String timestamps, String cleanup) {
        return config(timestamps, cleanup, "8388608", "-1");
    }

    private static Config config(String timestamps, String cleanup, String messageBytes, String retentionBytes) {
        return new Config(List.of(
                new ConfigEntry("message.timestamp.type", timestamps),
                new ConfigEntry("cleanup.policy", cleanup),
                new ConfigEntry("max.message.bytes", messageBytes),
                new ConfigEntry("retention.bytes", retentionBytes)));
    }

    @Test
    void aTopicWithKafkasDefaultsIsRefusedSettingBySetting() {
        assertThat(TopicAdmin.faults(Topic.REFERENCE, 3, config("CreateTime", "delete")))
                .containsExactly(
                        "topic weir.reference needs message.timestamp.type=LogAppendTime",
                        "topic weir.reference needs cleanup.policy=compact",
                        "topic weir.reference needs exactly one partition");
    }

    @Test
    void aTopicThatWouldRefuseOrDropRecordsByTheirSizeIsRefused() {
        assertThat(TopicAdmin.faults(Topic.ENRICHED, 1, config("LogAppendTime", "delete", "8388607", "1000")))
                .containsExactly(
                        "topic weir.enriched needs retention.bytes=-1",
                        "topic weir.enriched needs max.message.bytes=8388608 or more");
    }

    @Test
    void aCompactedTopicDropsNothingBySizeAndMayTakeLargerRecords() {
        assertThat(TopicAdmin.faults(Topic.KEYS, 1, config("LogAppendTime", "compact", "9000000", "1000")))
                .isEmpty();
    }

    @Test
    void eventsMayHaveManyPartitions() {
        assertThat(TopicAdmin.faults(Topic.EVENTS, 3, config("LogAppendTime", "delete")))
                .isEmpty();
    }
}
