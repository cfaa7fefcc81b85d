package dev.weir.job.stage.gather;

import dev.weir.model.event.EventKey;
import dev.weir.model.log.JobOutput.Facts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Notes in an open event's facts which of the events in them have been erased since. The facts themselves stay, because
 * a revision that was decided on less might lift a block.
 */
final class ErasedRows {
    private ErasedRows() {}

    /** Once the event itself is erased, its decision tells nothing of any other either. */
    static Facts noteIn(Facts facts, List<EventKey> erased) {
        EventKey own = facts.event().key();
        if (erased.contains(own) || facts.erased().contains(own)) {
            return facts.withErased(List.of(own));
        }
        Set<EventKey> shown = new TreeSet<>(Comparator.comparing(EventKey::text));
        addRowsOf(facts.features(), shown);
        if (facts.merchant() != null) {
            addRowsOf(facts.merchant().features(), shown);
        }
        shown.removeIf(key -> !erased.contains(key) && !facts.erased().contains(key));
        return facts.withErased(List.copyOf(shown));
    }

    private static void addRowsOf(Map<String, Object> features, Set<EventKey> keys) {
        for (Object value : features.values()) {
            for (Object row : value instanceof List<?> rows ? rows : List.of()) {
                if (row instanceof Map<?, ?> fields
                        && fields.get("type") instanceof String type
                        && fields.get("id") instanceof String id) {
                    keys.add(new EventKey(type, id));
                }
            }
        }
    }
}
