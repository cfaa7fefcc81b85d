package dev.weir.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.policy.yaml.Section;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The share of events on which a rule is live. On the others it is a shadow rule.
 *
 * @param by null to go by the event's id
 */
public record Rollout(Percent percent, @Nullable Field by) {
    static @Nullable Rollout read(Section rule) {
        Section rollout = rule.section("rollout", List.of("percent", "by"));
        if (rollout == null) {
            return null;
        }
        rollout.require("percent");
        String text = rollout.text("percent");
        Percent percent = text == null ? null : Percent.parse(text);
        if (text != null && percent == null) {
            rollout.refuse("percent", "must be a number from 0 to 100, with at most two decimal places");
        }
        String name = rollout.text("by");
        Field by = name != null && FieldChoice.KEY.accepts(name, rollout, "by") ? Field.fromString(name) : null;
        return percent == null ? null : new Rollout(percent, by);
    }

    /**
     * Each value has a fixed place among 10,000, so a larger share keeps all who were in. The rule's id is hashed too,
     * or the same few shoppers would meet every new rule first. Logged policies depend on this never changing.
     */
    boolean includes(String ruleId, Event event) {
        String value = requireNonNullElse(by == null ? null : by.identityIn(event), event.id());
        byte[] hash = Hashing.sha256().hashString(ruleId + "/" + value, UTF_8).asBytes();
        return Integer.remainderUnsigned(Ints.fromByteArray(hash), Percent.WHOLE) < percent.hundredths();
    }

    /** Such as "5% by userId". */
    @Override
    public String toString() {
        return percent + (by == null ? "" : " by " + by);
    }
}
