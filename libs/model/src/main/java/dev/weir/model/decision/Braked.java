package dev.weir.model.decision;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A rule's brake has tripped.
 *
 * @param merchantId null for a rule of the installation
 * @param time that of the event at which it tripped
 * @param fired on how many of the events in the brake's window
 * @param above the brake's share, such as "20%"
 * @param within the brake's window, such as "5m"
 */
public record Braked(
        String rule, @Nullable String merchantId, Instant time, int fired, int events, String above, String within) {
    public Braked {
        requireNonNull(rule, "rule");
        requireNonNull(time, "time");
        requireNonNull(above, "above");
        requireNonNull(within, "within");
    }

    public String ruleName() {
        return new RuleName(merchantId, rule).toString();
    }

    /** Such as "rule spike fired on 50 of 100 events within 5m, which is above 20%". */
    public String inWords() {
        return "rule " + rule + " fired on " + fired + " of " + events + " events within " + within
                + ", which is above " + above;
    }
}
