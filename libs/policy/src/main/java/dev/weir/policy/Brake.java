package dev.weir.policy;

import dev.weir.policy.text.Durations;
import dev.weir.policy.yaml.Section;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When a rule has fired too often to stay live. {@link dev.weir.policy.brake.Brakes} does the counting. */
public record Brake(Percent above, Duration within, int atLeast) {
    private static final List<String> KEYS = List.of("above", "within", "atLeast");

    static @Nullable Brake read(Section rule) {
        Section brake = rule.section("brake", KEYS);
        if (brake == null) {
            return null;
        }
        KEYS.forEach(brake::require);
        Percent above = above(brake);
        Duration within = brake.duration("within");
        if (within != null && (within.toSeconds() < 1 || within.compareTo(PolicyLimits.MAX_BRAKE_WINDOW) > 0)) {
            brake.refuse("within", "must be from 1s to " + Durations.format(PolicyLimits.MAX_BRAKE_WINDOW));
        }
        Integer atLeast = brake.integer("atLeast", 1, PolicyLimits.MAX_BRAKE_EVENTS);
        return above == null || within == null || atLeast == null ? null : new Brake(above, within, atLeast);
    }

    /** The sign is required, because 0.2 could mean a fifth or a five-hundredth. */
    private static @Nullable Percent above(Section brake) {
        String text = brake.text("above");
        Percent above = text != null && text.endsWith("%") ? Percent.parse(text) : null;
        if (text != null && (above == null || above.hundredths() == Percent.WHOLE)) {
            brake.refuse("above", "must be a share below 100%, with its sign, such as 20% or 0.5%");
        }
        return above;
    }

    public boolean tripsAt(int fired, int events) {
        return events >= atLeast && above.isExceededBy(fired, events);
    }

    /** Such as "above 20% of at least 100 events within 5m". */
    @Override
    public String toString() {
        return "above " + above + " of at least " + atLeast + " events within " + Durations.format(within);
    }
}
