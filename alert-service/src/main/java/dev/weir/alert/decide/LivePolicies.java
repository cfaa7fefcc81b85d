package dev.weir.alert.decide;

import dev.weir.alert.reference.policy.PolicyLog;
import dev.weir.alert.reference.policy.PolicyVersion;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyId;
import dev.weir.policy.brake.Brakes;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Compiles each version as it goes live, so that few payments wait for that, and notes which have brakes. For one thread. */
final class LivePolicies {
    /**
     * A live version that has brakes.
     *
     * @param window the longest of theirs
     */
    record Guarded(PolicyId id, Policy policy, Instant since, Duration window) {}

    private final PolicyLog log;
    private final PolicySource policies;
    private final Map<@Nullable String, Long> compiledVersions = new HashMap<>();
    private final Map<@Nullable String, Guarded> guarded = new HashMap<>();
    private long versionsSeen;

    LivePolicies(PolicyLog log, PolicySource policies) {
        this.log = log;
        this.policies = policies;
    }

    /** It costs nothing unless a policy has changed. After a start it compiles them all, so it can be told to stop. */
    void refresh(BooleanSupplier stopping) {
        long versions = log.versionCount();
        if (versions == versionsSeen) {
            return;
        }
        boolean complete = true;
        for (PolicyVersion live : log.live()) {
            if (compiledVersions.getOrDefault(live.merchantId(), 0L) != live.version()) {
                complete &= !stopping.getAsBoolean() && compile(live);
            }
        }
        if (complete) {
            versionsSeen = versions;
        }
    }

    Collection<Guarded> guarded() {
        return guarded.values();
    }

    private boolean compile(PolicyVersion live) {
        Optional<Policy> found = policies.find(live.id());
        found.ifPresent(policy -> {
            compiledVersions.put(live.merchantId(), live.version());
            guarded.remove(live.merchantId());
            Brakes.longestWindow(policy)
                    .ifPresent(window ->
                            guarded.put(live.merchantId(), new Guarded(live.id(), policy, live.time(), window)));
        });
        return found.isPresent();
    }
}
