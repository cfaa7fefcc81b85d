package dev.weir.backtest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.MalformedInputException;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Settles a value that can be read in several styles: by the user's option, else by the rest of its column. It never
 * guesses.
 */
final class Ambiguity<S extends Enum<S>, V> {
    private final String option;
    private final String question;
    private final @Nullable S chosen;
    private final RowFile file;
    private final Function<String, Map<S, V>> reader;

    /** By field, for each style that its column rules out, the first line that does so. */
    private final Map<String, Map<S, Long>> evidenceByField = new HashMap<>();

    Ambiguity(String option, String question, @Nullable S chosen, RowFile file, Function<String, Map<S, V>> reader) {
        this.option = option;
        this.question = question;
        this.chosen = chosen;
        this.file = file;
        this.reader = reader;
    }

    /** There must be at least one reading. */
    V settle(String field, Map<S, V> readings, String text, long line) {
        if (chosen != null) {
            V value = readings.get(chosen);
            if (value == null) {
                throw new InvalidInputException(field, "does not fit " + options(Set.of(chosen)));
            }
            return value;
        }
        if (agree(readings)) {
            return readings.values().iterator().next();
        }
        Map<S, V> left = new EnumMap<>(readings);
        Map<S, Long> evidence = evidenceByField.computeIfAbsent(field, this::ruledOut);
        left.keySet().removeAll(evidence.keySet());
        if (agree(left)) {
            return left.values().iterator().next();
        }
        String column = left.isEmpty()
                ? "The column mixes styles: see lines "
                        + readings.keySet().stream()
                                .map(style -> String.valueOf(evidence.get(style)))
                                .distinct()
                                .collect(Collectors.joining(" and "))
                : "No other row settles it";
        throw new MalformedInputException("%s line %d: %s \"%s\" is ambiguous: %s %s. Give %s."
                .formatted(
                        file.path(),
                        line,
                        field,
                        Fields.quotable(text),
                        question,
                        column,
                        options((left.isEmpty() ? readings : left).keySet())));
    }

    private Map<S, Long> ruledOut(String field) {
        Map<S, Long> found = new HashMap<>();
        file.allRows(row -> {
            JsonNode value = row.values().get(field);
            Set<S> fitting = value == null || !value.isTextual()
                    ? Set.of()
                    : reader.apply(value.textValue()).keySet();
            if (!fitting.isEmpty()) {
                for (S style : fitting.iterator().next().getDeclaringClass().getEnumConstants()) {
                    if (!fitting.contains(style)) {
                        found.putIfAbsent(style, row.line());
                    }
                }
            }
            return true;
        });
        return found;
    }

    private boolean agree(Map<S, V> readings) {
        return readings.size() == 1 || Set.copyOf(readings.values()).size() == 1;
    }

    private String options(Collection<S> styles) {
        return styles.stream()
                .map(style -> option + " " + style.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" or "));
    }
}
