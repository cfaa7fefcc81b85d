package dev.weir.policy;

import dev.weir.model.decision.Verdict;
import org.jspecify.annotations.Nullable;

/** The scores at or above which an event is reviewed or blocked. Null means never. */
public record Thresholds(@Nullable Integer review, @Nullable Integer block) {
    static final Thresholds NONE = new Thresholds(null, null);

    public Verdict verdictAt(int score) {
        if (block != null && score >= block) {
            return Verdict.BLOCK;
        }
        return review != null && score >= review ? Verdict.REVIEW : Verdict.ALLOW;
    }
}
