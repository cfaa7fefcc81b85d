package dev.weir.alert.console.lookup;

import static java.util.Objects.requireNonNullElse;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.policy.text.Durations;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One line of a decision's timeline: a fingerprint, or a revision.
 *
 * @param when from the event's time
 * @param tags a fingerprint's flags, or the rules that fired
 */
public record Step(String when, String title, @Nullable Verdict verdict, String detail, List<String> tags) {
    private static final long MINUTE_MILLIS = 60_000;

    /** The revisions come oldest first. */
    static List<Step> timeline(List<Decision> revisions) {
        List<Step> steps = new ArrayList<>();
        FingerprintMatch shown = FingerprintMatch.none(FingerprintMatch.Status.AWAITED);
        for (Decision revision : revisions) {
            FingerprintMatch match = revision.fingerprint();
            Long offset = match.offsetMs();
            if (offset != null && !match.withStatus(shown.status()).equals(shown)) {
                steps.add(fingerprint(match, offset));
            }
            shown = match;
            steps.add(revision(revision));
        }
        return steps;
    }

    private static Step fingerprint(FingerprintMatch match, long offset) {
        String detail = "risk score " + match.riskScore() + (match.version() == null ? "" : ", SDK " + match.version())
                + (match.visitorId() == null ? "" : ", visitor " + match.visitorId());
        String title = match.status() == FingerprintMatch.Status.MATCHED ? "Fingerprint" : "Last known fingerprint";
        return new Step(offset(offset), title, null, detail, requireNonNullElse(match.flags(), List.of()));
    }

    private static Step revision(Decision revision) {
        FingerprintMatch match = revision.fingerprint();
        Long offset = match.offsetMs();
        String later =
                offset != null && match.status() == FingerprintMatch.Status.MATCHED ? offset(offset) : "interval's end";
        String device = revision.event().deviceId() == null
                ? "no device id"
                : "fingerprint " + match.status().jsonName();
        return new Step(
                revision.revision() == 1 ? "the event" : later,
                "Revision " + revision.revision(),
                revision.verdict(),
                "score " + revision.score() + (revision.erased() ? "" : ", " + device),
                revision.reasons().stream().map(Decision.Reason::ruleName).toList());
    }

    private static String offset(long millis) {
        long size = Math.abs(millis);
        return (millis < 0 ? "−" : "+")
                + (size < MINUTE_MILLIS
                        ? String.format(Locale.ROOT, "%.3f s", size / 1000.0)
                        : Durations.format(Duration.ofMillis(size).truncatedTo(ChronoUnit.MINUTES)));
    }
}
