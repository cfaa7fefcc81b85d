package dev.weir.alert.webhook.format;

import dev.weir.model.decision.Verdict;
import java.util.List;
import java.util.Map;

/**
 * The content of one request: one notice, or a digest that spells out a few and counts them all.
 *
 * @param counts all the decisions that it stands for, by verdict
 */
public record Letter(List<Notice> shown, Map<Verdict, Long> counts) {
    public static final int MAX_SHOWN = 5;

    public long decisions() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }
}
