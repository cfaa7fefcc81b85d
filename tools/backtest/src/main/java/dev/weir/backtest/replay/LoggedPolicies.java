package dev.weir.backtest.replay;

import dev.weir.model.log.Input;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The versions of the installation's and the merchants' policies, numbered as the log goes by. */
final class LoggedPolicies {
    /** Beyond one for each owner. */
    private static final int OLD_VERSIONS_KEPT_COMPILED = 16;

    private record Text(String yaml, long offset) {}

    private final LoggedModels models;
    private final Map<@Nullable String, Long> liveVersions = new HashMap<>();
    private final Map<PolicyId, Text> texts = new HashMap<>();

    /** The least recently used comes first. */
    private final Map<PolicyId, Policy> compiled = new LinkedHashMap<>(16, 0.75f, true);

    LoggedPolicies(LoggedModels models) {
        this.models = models;
    }

    void saw(Input.PolicySubmitted submitted, long offset) {
        long live = liveVersions.getOrDefault(submitted.merchantId(), 0L);
        if (submitted.appliesTo(live)) {
            liveVersions.put(submitted.merchantId(), live + 1);
            texts.put(new PolicyId(submitted.merchantId(), live + 1), new Text(submitted.text(), offset));
        }
    }

    Policy version(PolicyId version) {
        Text text = texts.get(version);
        if (text == null) {
            return Policy.NONE;
        }
        if (compiled.size() > liveVersions.size() + OLD_VERSIONS_KEPT_COMPILED) {
            compiled.remove(compiled.keySet().iterator().next());
        }
        return compiled.computeIfAbsent(
                version,
                unused ->
                        Policy.stored(text.yaml(), models.before(text.offset())).orElse(Policy.INVALID));
    }
}
