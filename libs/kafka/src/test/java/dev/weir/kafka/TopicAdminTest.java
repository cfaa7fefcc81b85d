package dev.weir.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.model.log.Topic;
import java.util.List;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.junit.jupiter.api.Test;

class TopicAdminTest {
    private static Config config(String timestamps, String cleanup) {
        return new Config(List.of(
                new ConfigEntry("message.timestamp.type", timestamps), new ConfigEntry("cleanup.policy", cleanup)));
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
    void eventsMayHaveManyPartitions() {
        assertThat(TopicAdmin.faults(Topic.EVENTS, 3, config("LogAppendTime", "delete")))
                .isEmpty();
    }
}
