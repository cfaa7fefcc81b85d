package dev.weir.job.stage.entity.feature;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.job.support.HarnessJob;
import dev.weir.job.support.Timeline;
import dev.weir.model.event.Field;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.feature.FeatureDefinition.Fn;
import dev.weir.model.log.JobOutput;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FeatureTest {
    @Test
    void aFilterThatDoesNotCompileIsNamedAndStopsNothing() throws Exception {
        FeatureDefinition broken =
                new FeatureDefinition(Fn.COUNT, null, List.of(Field.USER_ID), null, "event.nope", 1000, 0, true);
        Timeline timeline = new Timeline().policy(0, Map.of("f", broken)).login(1, "a", "userId", "u");
        assertThat(HarnessJob.run(timeline)).singleElement().satisfies(facts -> {
            assertThat(((JobOutput.Facts) facts).features()).isEmpty();
            assertThat(((JobOutput.Facts) facts).uncomputed()).containsExactly("f");
        });
    }
}
