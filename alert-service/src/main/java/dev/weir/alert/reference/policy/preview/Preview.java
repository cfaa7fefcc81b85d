package dev.weir.alert.reference.policy.preview;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a draft would have made of recent events, against the verdicts that they got.
 *
 * @param judged the events for which every feature that the draft reads was gathered; all other figures count these
 * @param unjudged the rest, on which the draft's verdict is unknown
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
        List<Example> examples) {

    public record Shift(Verdict from, Verdict to, int events) {}

    public record Example(
            String type, String id, Instant time, Verdict from, Verdict to, List<Decision.Reason> reasons) {}
}
