package dev.weir.job.stage.gather;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.support.HarnessJob;
import dev.weir.job.support.Timeline;
import dev.weir.model.event.Field;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.feature.FeatureDefinition.Fn;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.Topic;
import dev.weir.model.log.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FirstFactsTest {
    @Test
    void theLongestIdsInEveryRowOfEveryLastStillFitARecord() throws Exception {
        Map<String, FeatureDefinition> features = new HashMap<>();
        for (int n = 0; n < 5; n++) {
            features.put(
                    "f" + n,
                    new FeatureDefinition(Fn.LAST, null, List.of(Field.USER_ID), null, null, Timeline.DAY, 100, false));
        }
        String wide = "😀".repeat(126);
        Timeline timeline = new Timeline().policy(0, features);
        for (int n = 0; n < 101; n++) {
            timeline.login(
                    1 + n,
                    wide + n,
                    "userId",
                    wide,
                    "visitorId",
                    wide,
                    "cardId",
                    wide,
                    "merchantId",
                    wide,
                    "email",
                    wide + "@a");
        }

        Facts last = (Facts) HarnessJob.run(timeline).get(100);

        assertThat(last.uncomputed()).containsExactly("f4");
        assertThat(last.features()).containsOnlyKeys("f0", "f1", "f2", "f3");
        assertThat(last.truncated()).isTrue();
        assertThat(Wire.write(last).length).isLessThan(Topic.MAX_RECORD_BYTES / 2);
    }

    @Test
    void ofVeryManyMatchesEachListKeepsOne() throws Exception {
        Timeline timeline = new Timeline();
        for (int list = 0; list < 200; list++) {
            for (int digits = 1; digits <= 6; digits++) {
                timeline.list(0, "l" + list, Field.BIN, "4".repeat(digits), null, null);
            }
        }

        Facts facts =
                (Facts) HarnessJob.run(timeline.login(1, "a", "bin", "444444")).get(0);

        assertThat(facts.lists()).extracting(ListKey::list).hasSize(200).doesNotHaveDuplicates();
        assertThat(facts.truncated()).isTrue();
    }
}
