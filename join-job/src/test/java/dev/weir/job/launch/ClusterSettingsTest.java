package dev.weir.job.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterSettingsTest {
    @Test
    void theClusterDecidesAllButWhatAnswersDependOn() {
        Configuration cluster = Configuration.fromMap(Map.of(
                "state.checkpoints.dir", "s3://bucket/weir",
                "execution.checkpointing.interval", "5 s",
                "execution.checkpointing.unaligned.enabled", "true"));

        cluster.addAll(ClusterSettings.over(cluster));

        assertThat(cluster.toMap())
                .containsEntry("execution.checkpointing.interval", "5 s")
                .containsEntry("execution.checkpointing.unaligned.enabled", "false")
                .containsEntry("state.backend.type", "rocksdb");
    }

    @ParameterizedTest
    @CsvSource({
        "execution.checkpointing.dir, ''",
        "scheduler-mode, reactive",
        "pipeline.jobvertex-parallelism-overrides, 'abc:4'"
    })
    void anUnsafeOptionIsRefusedByName(String option, String value) {
        Configuration cluster = Configuration.fromMap(Map.of("execution.checkpointing.dir", "s3://bucket/weir"));
        cluster.setString(option, value);

        assertThatIllegalStateException()
                .isThrownBy(() -> ClusterSettings.over(cluster))
                .withMessageContaining(option);
    }
}
