package dev.weir.policy;

import static java.util.Objects.requireNonNull;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.erasure.ErasedEvents;
import dev.weir.model.erasure.Redaction;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.policy.expression.Scope;
import dev.weir.policy.expression.Values;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one policy makes of an event's latest revision.
 *
 * @param previous its verdict on the revision before; null for the first
 */
record Judgement(RuleResults results, Scope scope, @Nullable Verdict previous) {

    /**
     * The decision, of which this is the installation's part. The stricter verdict holds and the scores stay apart, so
     * neither policy can lift what the other has found.
     */
    DeciderOutput.Decided decided(Facts facts, @Nullable Judgement merchant) {
        RuleResults own = merchant == null ? RuleResults.NOTHING : merchant.results;
        Decision decision = new Decision(
                facts.event().type(),
                facts.event().id(),
                Instant.ofEpochMilli(facts.timeMillis()),
                facts.revision(),
                results.verdict().atLeast(own.verdict()),
                results.score(),
                facts.policyVersion(),
                both(results.reasons(), own.reasons()),
                both(results.shadow(), own.shadow()),
                both(results.skipped(), own.skipped()),
                facts.fingerprint(),
                facts.lists(),
                Values.normal(scope.features()),
                scope.models(),
                facts.profile(),
                facts.event(),
                facts.link(),
                facts.ignored(),
                facts.truncated(),
                merchant == null ? 0 : requireNonNull(facts.merchant()).policyVersion(),
                own.score(),
                merchant == null ? Map.of() : Values.normal(merchant.scope.features()),
                false);
        Verdict before =
                previous == null || merchant == null ? previous : previous.atLeast(requireNonNull(merchant.previous));
        Decision told = withoutErased(DecisionSize.bounded(decision), facts);
        String contentHash = told.erased() ? Redaction.ERASED_HASH : facts.contentHash();
        return new DeciderOutput.Decided(told, contentHash, before, facts.engine());
    }

    /** What was erased while the event was open to revision still counts for the verdict, but is not shown again. */
    private static Decision withoutErased(Decision decision, Facts facts) {
        if (facts.erased().isEmpty()) {
            return decision;
        }
        ErasedEvents erased = new ErasedEvents();
        for (EventKey key : facts.erased()) {
            erased.add(key, key.equals(decision.key()) ? decision.time() : Instant.EPOCH, Long.MAX_VALUE);
        }
        return Redaction.apply(decision, erased);
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return second.isEmpty()
                ? first
                : Stream.concat(first.stream(), second.stream()).toList();
    }
}
