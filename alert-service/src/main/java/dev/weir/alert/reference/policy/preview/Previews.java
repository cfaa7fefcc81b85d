package dev.weir.alert.reference.policy.preview;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.weir.alert.reference.ReferenceLog;
import dev.weir.alert.reference.policy.PolicyEditor;
import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.reference.settings.LoggedSettings;
import dev.weir.alert.review.EventLedger;
import dev.weir.kit.http.ProblemException;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventQueries;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.policy.InvalidPolicyException;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyId;
import dev.weir.policy.Thresholds;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Tries a draft policy on recent decisions. It changes nothing. */
@Singleton
public final class Previews {
    public static final int DEFAULT_EVENTS = 1_000;
    public static final int MAX_EVENTS = 5_000;

    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final PolicyEditor editor;
    private final PolicyHistory history;
    private final ReferenceLog log;
    private final EventLedger ledger;

    /** More at once would take the cores that verdicts need. */
    private final Semaphore turn = new Semaphore(1, true);

    Previews(PolicyEditor editor, PolicyHistory history, ReferenceLog log, EventLedger ledger) {
        this.editor = editor;
        this.history = history;
        this.log = log;
        this.ledger = ledger;
    }

    /**
     * Throws {@link InvalidPolicyException}. For a merchant's policy it reads that merchant's decisions whole, whoever
     * asks, and tells only verdicts and what the merchant's own rules read.
     */
    public Preview of(@Nullable String merchantId, String draft, int count) {
        Policy parsed = editor.parse(merchantId, draft);
        PolicyId live = history.liveId(merchantId);
        Rehearsal rehearsal = new Rehearsal(policy(live), parsed, merchantId != null);
        Recollection past = new Recollection(merchantId != null, log.read(LoggedSettings::ownProfilesSince));
        if (!Uninterruptibles.tryAcquireUninterruptibly(turn, PATIENCE)) {
            throw ProblemException.tooMany("overloaded", "another preview is running");
        }
        try {
            return ledger.readWithin(MerchantScope.ALL, all -> {
                EventQueries events = all.ofMerchant(merchantId);
                events.open(events.find(EventFilter.ALL, event -> !event.isImported(), null, count)
                                .events())
                        .forEachRemaining(stored -> past.of(stored, events).ifPresent(rehearsal::add));
                return rehearsal.result();
            });
        } finally {
            turn.release();
        }
    }

    /** As the decider takes it. */
    private Policy policy(PolicyId id) {
        if (id.version() == 0) {
            return id.merchantId() == null ? Policy.NONE : Policy.EMPTY;
        }
        return history.policy(id).orElse(Policy.INVALID);
    }

    /** Reads the events of one preview, and looks each version of a policy up only once. */
    private final class Recollection {
        private final boolean merchants;
        private final Optional<Instant> ownProfilesSince;
        private final Map<PolicyId, Map<String, FeatureDefinition>> gathered = new HashMap<>();
        private final Map<PolicyId, Thresholds> thresholds = new HashMap<>();

        Recollection(boolean merchants, Optional<Instant> ownProfilesSince) {
            this.merchants = merchants;
            this.ownProfilesSince = ownProfilesSince;
        }

        /** Empty for an erased event, whose facts are gone. */
        Optional<PastEvent> of(EventQueries.Opened stored, EventQueries events) {
            Decision latest = stored.decision();
            if (latest.erased()) {
                return Optional.empty();
            }
            List<FingerprintMatch> fingerprints = latest.revision() == 1
                    ? List.of(latest.fingerprint())
                    : ImmutableList.copyOf(Iterators.transform(events.revisions(stored.row()), Decision::fingerprint))
                            .reverse();
            PolicyId installations = PolicyId.ofInstallation(latest.policyVersion());
            PolicyId own = new PolicyId(latest.event().merchantId(), latest.merchantPolicyVersion());
            return Optional.of(new PastEvent(
                    latest,
                    fingerprints,
                    featuresOf(merchants ? own : installations),
                    verdictOf(merchants ? installations : own, latest),
                    ownProfilesSince.filter(latest.time()::isAfter).isPresent()));
        }

        private Map<String, FeatureDefinition> featuresOf(PolicyId id) {
            return id.version() == 0
                    ? Map.of()
                    : gathered.computeIfAbsent(
                            id, unknown -> history.require(id).features());
        }

        /** Of the policy that is not being tried. */
        private Verdict verdictOf(PolicyId other, Decision decision) {
            int score = merchants ? decision.score() : decision.merchantScore();
            Verdict byScore = score <= 0
                    ? Verdict.ALLOW
                    : thresholds
                            .computeIfAbsent(other, unknown -> policy(other).thresholds())
                            .verdictAt(score);
            return decision.reasons().stream()
                    .filter(reason -> (reason.merchantId() == null) == merchants)
                    .map(Decision.Reason::then)
                    .filter(Objects::nonNull)
                    .reduce(byScore, Verdict::atLeast);
        }
    }
}
