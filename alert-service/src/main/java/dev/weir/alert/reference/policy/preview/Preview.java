package dev.weir.alert.reference.policy.preview;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What a draft would make of recent events, against what the live policy would make of them.
 *
 * @param judged the events for which every feature that either reads was gathered; the figures up to the examples count
 *     these
 * @param unjudged the rest
 * @param notGathered for each such feature, on how many events
 * @param notice says so in words, if any event is unjudged
 * @param rules how often each of the draft's rules fired, shadow rules included
 * @param examples the newest of the changed: up to 50, and fewer if they are large
 */
public record Preview(
        int judged,
        int unjudged,
        Map<String, Integer> notGathered,
        @Nullable String notice,
        int changed,
        List<Shift> shifts,
        Map<String, Integer> rules,
        List<Example> examples,
        Payments payments) {

    public record Shift(Verdict from, Verdict to, int events) {}

    public record Example(
            String type, String id, Instant time, Verdict from, Verdict to, List<Decision.Reason> reasons) {}

    /**
     * The transactions among the events.
     *
     * @param known those of which both verdicts are known, as they are if only a shadow rule lacks a feature
     * @param newlyStopped those of the known on which the draft is stricter
     */
    @Schema(name = "PreviewPayments")
    public record Payments(int known, int unknown, int newlyStopped) {}
}
