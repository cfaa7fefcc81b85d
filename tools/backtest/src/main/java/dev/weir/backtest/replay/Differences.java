package dev.weir.backtest.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.input.Fields;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Says where two records differ. The order of fields and the spelling of numbers do not count. */
final class Differences {
    private static final int MAX_LISTED = 6;

    private Differences() {}

    static List<String> between(JsonNode recorded, JsonNode recomputed) {
        List<String> found = new ArrayList<>();
        collect("", recorded, recomputed, found);
        return found.subList(0, Math.min(found.size(), MAX_LISTED));
    }

    private static void collect(String path, JsonNode recorded, JsonNode recomputed, List<String> found) {
        if (recorded.isObject() && recomputed.isObject()) {
            Set<String> names = new LinkedHashSet<>();
            recorded.fieldNames().forEachRemaining(names::add);
            recomputed.fieldNames().forEachRemaining(names::add);
            names.forEach(name -> collect(path + "." + name, recorded.path(name), recomputed.path(name), found));
        } else if (recorded.isArray() && recomputed.isArray()) {
            for (int i = 0; i < Math.max(recorded.size(), recomputed.size()); i++) {
                collect(path + "[" + i + "]", recorded.path(i), recomputed.path(i), found);
            }
        } else if (!same(recorded, recomputed)) {
            found.add("%s was %s, recomputed %s"
                    .formatted(path.replaceFirst("^\\.(decision\\.)?", ""), shown(recorded), shown(recomputed)));
        }
    }

    private static boolean same(JsonNode a, JsonNode b) {
        return (a.isNumber() && b.isNumber()) ? a.decimalValue().compareTo(b.decimalValue()) == 0 : a.equals(b);
    }

    private static String shown(JsonNode value) {
        if (value.isMissingNode()) {
            return "absent";
        }
        return value.isFloatingPointNumber() ? value.asText() : Fields.quotable(value.toString());
    }
}
