package dev.weir.backtest.policy;

import static java.util.Objects.requireNonNull;

import dev.weir.model.decision.Braked;
import dev.weir.model.decision.Decision;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyId;
import dev.weir.policy.brake.Brakes;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A policy with the versions that its brakes make of it. It stands in for the live service, which writes such a version
 * to the log: here, one holds from the millisecond after the newest event so far.
 */
public final class BrakedPolicy {
    private record Version(PolicyId id, Policy policy, boolean hasBrakes) {}

    private final @Nullable String merchantId;
    private final Brakes brakes = new Brakes();
    private final NavigableMap<Long, Version> versions = new TreeMap<>();
    private final List<Braked> trips = new ArrayList<>();
    private long newestMillis = Long.MIN_VALUE;

    /** @param merchantId whose policy it is; null for the installation's */
    public BrakedPolicy(Policy policy, @Nullable String merchantId) {
        this.merchantId = merchantId;
        begin(new PolicyId(merchantId, 1), policy, Long.MIN_VALUE);
    }

    public Policy at(long timeMillis) {
        return versionAt(timeMillis).policy();
    }

    /** Counts every revision up to that of the facts. A revision that comes again counts once. */
    public void count(Facts facts, Function<Facts, Decision> decider) {
        newestMillis = Math.max(newestMillis, facts.timeMillis());
        Version version = versionAt(facts.timeMillis());
        if (!version.hasBrakes()
                || (merchantId != null && !merchantId.equals(facts.event().merchantId()))) {
            return;
        }
        Facts revision = null;
        for (FingerprintMatch fingerprint : facts.fingerprints()) {
            revision = revision == null ? facts.withOnly(fingerprint) : revision.revisedBy(fingerprint);
            List<Braked> tripped = brakes.count(version.id(), decider.apply(revision));
            if (!tripped.isEmpty()) {
                trips.addAll(tripped);
                List<String> rules = tripped.stream().map(Braked::rule).toList();
                begin(version.id().next(), version.policy().withShadow(rules), newestMillis + 1);
            }
        }
    }

    /** Oldest first. */
    public List<Braked> trips() {
        return List.copyOf(trips);
    }

    private void begin(PolicyId id, Policy policy, long fromMillis) {
        brakes.watch(id, policy);
        versions.put(
                fromMillis, new Version(id, policy, Brakes.longestWindow(policy).isPresent()));
    }

    private Version versionAt(long timeMillis) {
        return requireNonNull(versions.floorEntry(timeMillis)).getValue();
    }
}
