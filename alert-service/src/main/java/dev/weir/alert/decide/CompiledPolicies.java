package dev.weir.alert.decide;

import dev.weir.alert.reference.policy.PolicyLog;
import dev.weir.alert.reference.policy.PolicyVersion;
import dev.weir.policy.Policy;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;

/** The versions most recently used, compiled. For one thread. */
final class CompiledPolicies implements PolicySource {
    private static final Logger LOG = Logger.getLogger(CompiledPolicies.class);
    private static final int VERSIONS_KEPT = 16;

    /** A new version is a fetch away, which is sooner than the decider could poll its facts again. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final PolicyLog log;
    private final Map<Long, Policy> compiled = new LinkedHashMap<>(VERSIONS_KEPT, 0.75f, true);

    CompiledPolicies(PolicyLog log) {
        this.log = log;
    }

    @Override
    public Optional<Policy> find(long version) {
        Policy known = version == 0 ? Policy.NONE : compiled.get(version);
        if (known != null) {
            return Optional.of(known);
        }
        Optional<Policy> loaded = log.find(version, PATIENCE).map(CompiledPolicies::compile);
        loaded.ifPresent(policy -> compiled.put(version, policy));
        if (compiled.size() > VERSIONS_KEPT) {
            compiled.remove(compiled.keySet().iterator().next());
        }
        return loaded;
    }

    private static Policy compile(PolicyVersion version) {
        return version.compile().orElseGet(() -> {
            LOG.errorf("Policy version %d in the log is not valid, so its events go to review", version.version());
            return Policy.INVALID;
        });
    }
}
