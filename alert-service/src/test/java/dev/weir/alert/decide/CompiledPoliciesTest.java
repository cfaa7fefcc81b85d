package dev.weir.alert.decide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.alert.reference.model.ParsedModels;
import dev.weir.alert.reference.policy.FakeReferenceTopic;
import dev.weir.model.log.Gzip;
import dev.weir.model.log.Input;
import dev.weir.model.log.Wire;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyId;
import dev.weir.policy.model.TreeModel;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CompiledPoliciesTest {
    private static final int TRIES = 30;

    @AutoClose
    private final FakeReferenceTopic topic = new FakeReferenceTopic();

    private final CompiledPolicies policies = new CompiledPolicies(topic.log(), new ParsedModels());

    @Test
    void aVersionWaitsForAnOldModelUntilKafkaGivesIt() {
        for (int model = 0; model < 10; model++) {
            upload(model);
        }
        submit(0);
        awaitRead();

        topic.setReachable(false);
        assertThat(policies.find(PolicyId.ofInstallation(1))).isEmpty();
        topic.setReachable(true);

        assertThat(version(1).models()).containsEntry("risk", TreeModel.read(file(0)));
    }

    @Test
    void aModelCountsOnlyForTheVersionsAfterIt() {
        submit(0);
        upload(0);
        submit(0);
        upload(0);
        awaitRead();

        assertThat(version(2).models()).containsOnlyKeys("risk");
        assertThat(version(1)).isSameAs(Policy.INVALID);
    }

    @Test
    void aThousandMerchantsNeedNoFetchAndOnesFaultIsItsOwn() {
        for (int merchant = 0; merchant < 1_000; merchant++) {
            String text = merchant == 0 ? "rules: [nonsense]" : "{lists: [of" + merchant + "], rules: []}";
            topic.append(Wire.write(new Input.PolicySubmitted(text, Map.of(), null, "a", null, "m" + merchant)));
        }
        awaitRead();
        topic.setReachable(false);

        assertThat(policies.find(new PolicyId("m0", 1))).containsSame(Policy.INVALID);
        for (int merchant = 1; merchant < 1_000; merchant++) {
            PolicyId id = new PolicyId("m" + merchant, 1);
            Policy own = policies.find(id).orElseThrow();
            assertThat(own.lists()).containsExactly("of" + merchant);
            assertThat(policies.find(id)).containsSame(own);
        }
    }

    private Policy version(long version) {
        return Stream.generate(() -> policies.find(PolicyId.ofInstallation(version)))
                .limit(TRIES)
                .flatMap(found -> found.stream())
                .findFirst()
                .orElseThrow();
    }

    private void awaitRead() {
        assertThat(topic.log().awaitRead(topic.size(), Duration.ofSeconds(TRIES)))
                .isTrue();
    }

    private void upload(int model) {
        topic.append(
                Wire.write(new Input.ModelUploaded(TreeModel.read(file(model)).sha256(), Gzip.pack(file(model)), "a")));
    }

    private void submit(int model) {
        String text = "models: {risk: {sha256: %s}}\nrules: [{id: r, when: models.risk > 0.5, then: block}]"
                .formatted(TreeModel.read(file(model)).sha256());
        topic.append(Wire.write(new Input.PolicySubmitted(text, Map.of(), null, "a", null)));
    }

    private static byte[] file(int leaf) {
        return """
                {"learner": {"feature_names": ["event.amount"], "objective": {"name": "binary:logistic"},
                  "learner_model_param": {"base_score": "5E-1"},
                  "gradient_booster": {"name": "gbtree", "model": {"trees": [{"left_children": [-1], "right_children": [-1],
                    "split_indices": [0], "split_conditions": [%d], "default_left": [0], "sum_hessian": [1]}]}}}}
                """.formatted(leaf).getBytes(UTF_8);
    }
}
