package dev.weir.alert.decide;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.weir.alert.reference.model.ParsedModels;
import dev.weir.alert.reference.policy.PolicyLog;
import dev.weir.alert.reference.policy.PolicyVersion;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyId;
import dev.weir.policy.Rule;
import dev.weir.policy.model.UploadedModels;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** The versions most recently used, compiled. The merchants' are kept apart, so that they cannot push out the installation's. */
@Singleton
final class CompiledPolicies implements PolicySource {
    private static final Logger LOG = Logger.getLogger(CompiledPolicies.class);

    /** A version with several models counts once for each. */
    private static final int VERSIONS_KEPT = 16;

    /** Of all merchants' policies together: rules and expr features, each of which takes about 3 kB. */
    private static final int MERCHANT_EXPRESSIONS_KEPT = 40_000;

    /** A longer expression counts as several. */
    private static final int EXPRESSION_CHARACTERS = 100;

    /** A new version is a fetch away, which is sooner than the decider could poll its facts again. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final PolicyLog log;
    private final ParsedModels models;
    private final Cache<PolicyId, Policy> installations =
            cache(VERSIONS_KEPT, policy -> policy.models().size());
    private final Cache<PolicyId, Policy> merchants = cache(MERCHANT_EXPRESSIONS_KEPT, CompiledPolicies::expressions);

    CompiledPolicies(PolicyLog log, ParsedModels models) {
        this.log = log;
        this.models = models;
    }

    @Override
    public Optional<Policy> find(PolicyId id) {
        Cache<PolicyId, Policy> compiled = id.merchantId() == null ? installations : merchants;
        Policy known = id.version() == 0 ? Policy.NONE : compiled.getIfPresent(id);
        if (known != null) {
            return Optional.of(known);
        }
        try {
            Optional<Policy> loaded = log.find(id, PATIENCE).map(this::compile);
            loaded.ifPresent(policy -> compiled.put(id, policy));
            // The version before may still have revisions to come, but the one before that only takes up memory.
            merchants.invalidate(id.previous().previous());
            return loaded;
        } catch (ModelNotFetchedException e) {
            return Optional.empty();
        }
    }

    private static Cache<PolicyId, Policy> cache(int mostWeight, ToIntFunction<Policy> weight) {
        return CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(mostWeight)
                .<PolicyId, Policy>weigher((id, policy) -> Math.max(1, weight.applyAsInt(policy)))
                .build();
    }

    private static int expressions(Policy policy) {
        return Stream.concat(policy.rules().stream().map(Rule::when), policy.formulas().values().stream())
                .mapToInt(expression -> 1 + expression.toString().length() / EXPRESSION_CHARACTERS)
                .sum();
    }

    private Policy compile(PolicyVersion version) {
        UploadedModels earlier = new UploadedModels(sha256 -> log.hasModelBefore(sha256, version.id())
                ? Optional.of(models.get(sha256, () -> fetch(sha256)))
                : Optional.empty());
        return version.compile(earlier).orElseGet(() -> {
            LOG.errorf("Policy %s in the log is not valid, so its events go to review", version.id());
            return Policy.INVALID;
        });
    }

    private byte[] fetch(String sha256) {
        return log.findModel(sha256, PATIENCE)
                .orElseThrow(ModelNotFetchedException::new)
                .gzip();
    }

    /** The policy is not at fault, so its events must wait and not go to review. */
    private static final class ModelNotFetchedException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
