package dev.weir.backtest.rows;

import dev.weir.files.text.CellText;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventReader;
import dev.weir.model.list.ListEntryReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that a row of events may have. */
final class RowFields implements Vocabulary {
    /** A column of this name may as well be a shipping zone, so only --map binds it. */
    static final String ZONE = "zone";

    static final String LABEL = "label";
    static final String LABEL_TIME = "labelTime";
    static final Set<String> TIMES = Set.of("time", LABEL_TIME, "occurredAt", "validFrom", "validUntil");
    static final Set<String> OF_FINGERPRINTS = Set.of("deviceId", "visitorId", "version", "riskScore", "flags");
    static final Set<String> OF_PROFILES = Set.of("userId", "merchantId", "profile");

    static final String TYPE_ADVICE = "; if that column means something else, give --set type=transaction";

    private static final List<String> OBJECTS = List.of("attributes", "entities", "profile");
    private static final Map<String, String> BY_LOOSE_NAME = new HashMap<>();

    static {
        Stream.of(
                        EventReader.FIELDS,
                        ListEntryReader.FIELDS,
                        OF_FINGERPRINTS,
                        OF_PROFILES,
                        Set.of("time", ZONE, LABEL_TIME, "list"))
                .flatMap(Set::stream)
                .forEach(field -> BY_LOOSE_NAME.put(CellText.loose(field), field));
    }

    /** The field that a name stands for, such as "userId" for "USER ID", or "attributes.tier". */
    @Override
    public @Nullable String named(String name) {
        String text = name.strip();
        for (String object : OBJECTS) {
            int dot = object.length();
            if (text.length() > dot + 1 && text.regionMatches(true, 0, object + ".", 0, dot + 1)) {
                return object + text.substring(dot);
            }
        }
        return BY_LOOSE_NAME.get(CellText.loose(text));
    }

    @Override
    public List<String> required(Binding binding) {
        boolean payments = !binding.columns().containsKey("type")
                && binding.constants().getOrDefault("type", Event.TRANSACTION).equalsIgnoreCase(Event.TRANSACTION);
        return payments ? List.of("time", "id", "amount", "currency") : List.of("time");
    }

    @Override
    public String advice(String field) {
        return field.equals("type") ? TYPE_ADVICE : "";
    }

    @Override
    public String all() {
        return String.join(", ", BY_LOOSE_NAME.values().stream().sorted().toList())
                + ", attributes.NAME, entities.NAME, profile.NAME";
    }
}
