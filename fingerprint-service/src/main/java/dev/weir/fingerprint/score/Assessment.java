package dev.weir.fingerprint.score;

import dev.weir.model.fingerprint.Fingerprint;
import java.util.List;
import java.util.Set;

/** The flags that a report raised. */
public record Assessment(Set<Flag> flags) {
    public int riskScore() {
        return Math.min(
                Fingerprint.MAX_RISK_SCORE,
                flags.stream().mapToInt(Flag::weight).sum());
    }

    /** The heaviest first. */
    public List<String> flagNames() {
        return flags.stream().sorted().map(Flag::jsonName).toList();
    }
}
