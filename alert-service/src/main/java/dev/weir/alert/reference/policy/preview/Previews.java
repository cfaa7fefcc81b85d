package dev.weir.alert.reference.policy.preview;

import dev.weir.alert.reference.policy.PolicyEditor;
import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.review.lookup.DecisionQueries;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.policy.InvalidPolicyException;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;

/** Tries a draft policy on recent decisions. It changes nothing. */
@Singleton
public final class Previews {
    public static final int DEFAULT_EVENTS = 1_000;
    public static final int MAX_EVENTS = 5_000;

    private final PolicyEditor editor;
    private final PolicyHistory history;
    private final DecisionQueries decisions;
    /** More at once would take the cores that verdicts need. */
    private final Semaphore turn = new Semaphore(1);

    Previews(PolicyEditor editor, PolicyHistory history, DecisionQueries decisions) {
        this.editor = editor;
        this.history = history;
        this.decisions = decisions;
    }

    /** Throws {@link InvalidPolicyException}. */
    public Preview of(String draft, int events) {
        Rehearsal rehearsal = new Rehearsal(editor.parse(draft));
        if (!turn.tryAcquire()) {
            throw ProblemException.tooMany("overloaded", "another preview is running");
        }
        try {
            Map<Long, Map<String, FeatureDefinition>> gathered = new HashMap<>(Map.of(0L, Map.of()));
            decisions.forEachRecent(
                    events,
                    (latest, fingerprints) -> rehearsal.add(
                            latest,
                            fingerprints,
                            gathered.computeIfAbsent(
                                    latest.policyVersion(),
                                    version -> history.require(version).features())));
            return rehearsal.result();
        } finally {
            turn.release();
        }
    }
}
