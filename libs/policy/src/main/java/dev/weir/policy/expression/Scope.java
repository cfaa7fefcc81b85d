package dev.weir.policy.expression;

import dev.weir.model.event.Event;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.JobOutput.Facts;
import java.util.List;
import java.util.Map;

/** What a condition can read. */
public record Scope(
        Event event,
        long timeMillis,
        FingerprintMatch fingerprint,
        Map<String, Object> features,
        List<ListKey> lists,
        Map<String, Object> profile) {
    private static final FingerprintMatch NO_FINGERPRINT = FingerprintMatch.none(FingerprintMatch.Status.MISSING);

    /** For a condition in {@link Vocabulary#PAST_EVENT}, which reads nothing else. */
    public static Scope of(Event event) {
        return new Scope(event, 0, NO_FINGERPRINT, Map.of(), List.of(), Map.of());
    }

    /** Revisions count from 1. */
    public static Scope of(Facts facts, int revision) {
        return new Scope(
                facts.event(),
                facts.timeMillis(),
                facts.fingerprints().get(revision - 1),
                facts.features(),
                facts.lists(),
                facts.profile());
    }

    boolean isListed(String list) {
        for (ListKey match : lists) {
            if (match.list().equals(list)) {
                return true;
            }
        }
        return false;
    }
}
