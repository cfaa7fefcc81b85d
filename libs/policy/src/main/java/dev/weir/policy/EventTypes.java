package dev.weir.policy;

import static dev.weir.model.input.Fields.quotable;

import dev.weir.model.event.Event;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.outcome.OutcomeTypes;
import dev.weir.policy.yaml.Section;
import dev.weir.policy.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;

/** The {@code events} of a rule or a model. */
final class EventTypes {
    static final String ALL = "*";

    private static final List<String> USUAL = List.of(Event.TRANSACTION);

    private EventTypes() {}

    static List<String> read(Section section) {
        if (!section.has("events")) {
            return USUAL;
        }
        if (section.node("events") instanceof YamlNode.Sequence list
                && list.items().isEmpty()) {
            section.refuse("events", "must name a type, or \"*\" for all");
        }
        List<String> types = new ArrayList<>();
        for (String name : section.names("events", PolicyLimits.MAX_EVENT_TYPES)) {
            try {
                types.add(name.equals(ALL) ? name : NormalForms.type(name));
            } catch (InvalidInputException e) {
                section.refuse("events", "has \"" + quotable(name) + "\", but a type " + e.problem());
            }
        }
        return types;
    }

    /** They never cover the probe that a starting stack sends through itself. */
    static boolean cover(List<String> events, String type) {
        return !type.equals(Event.PROBE_TYPE)
                && (events.contains(type) || (events.contains(ALL) && !OutcomeTypes.TOO_LATE_TO_STOP.contains(type)));
    }
}
