package dev.weir.job.stage.entity.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.job.support.HarnessJob;
import dev.weir.job.support.Timeline;
import dev.weir.model.event.Field;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.feature.FeatureDefinition.Fn;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.MerchantFacts;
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

    @Test
    void aMerchantsBrokenFilterTouchesNobodyElse() throws Exception {
        FeatureDefinition sound =
                new FeatureDefinition(Fn.COUNT, null, List.of(Field.USER_ID), null, null, 1000, 0, true);
        FeatureDefinition broken =
                new FeatureDefinition(Fn.COUNT, null, List.of(Field.USER_ID), null, "event.nope", 1000, 0, true);
        Timeline timeline = new Timeline()
                .policy(0, Map.of("f", sound))
                .add(0, new Input.PolicySubmitted("", Map.of("f", broken), null, "test", null, "careless"))
                .add(0, new Input.PolicySubmitted("", Map.of("f", sound), null, "test", null, "careful"))
                .login(1, "a", "userId", "u", "merchantId", "careless")
                .login(2, "b", "userId", "u", "merchantId", "careful");

        assertThat(HarnessJob.run(timeline))
                .map(JobOutput.Facts.class::cast)
                .extracting(JobOutput.Facts::features, JobOutput.Facts::uncomputed, JobOutput.Facts::merchant)
                .containsExactly(
                        tuple(Map.of("f", 1L), List.of(), new MerchantFacts(1, Map.of(), List.of("f"), false)),
                        tuple(Map.of("f", 2L), List.of(), new MerchantFacts(1, Map.of("f", 1L), List.of(), false)));
    }
}
