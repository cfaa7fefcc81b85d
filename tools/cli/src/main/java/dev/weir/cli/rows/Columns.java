package dev.weir.cli.rows;

import dev.weir.cli.BadInputException;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Decides which column of one file gives which field, by --set, then --map, then the columns' own names. */
final class Columns {
    /** One --map or --set. */
    record Assignment(String field, String text) {
        static Assignment parse(String option, String argument) {
            int equals = argument.indexOf('=');
            String field = equals < 0 ? null : RowFields.named(argument.substring(0, equals));
            if (field == null) {
                throw new BadInputException("%s %s must start with a field and \"=\". The fields are %s."
                        .formatted(option, Fields.quotable(argument), RowFields.all()));
            }
            return new Assignment(field, argument.substring(equals + 1));
        }
    }

    private static final int MAX_UNUSED_NAMES = 40;

    private final List<Assignment> maps;
    private final Map<String, String> constants = new HashMap<>();
    private final Set<Assignment> matched = new HashSet<>();
    private final Set<String> unused = new LinkedHashSet<>();

    Columns(List<Assignment> maps, List<Assignment> sets) {
        this.maps = maps;
        sets.forEach(set -> constants.put(set.field(), set.text()));
    }

    boolean knows(String name) {
        return RowFields.named(name) != null || maps.stream().anyMatch(map -> alike(map.text(), name));
    }

    /** Throws {@link InvalidInputException} if two columns could give one field. */
    Binding bind(List<String> names) {
        Map<String, Integer> columns = new LinkedHashMap<>();
        for (Assignment map : maps) {
            int column = find(names, map.field(), map.text(), name -> alike(map.text(), name));
            if (column >= 0) {
                matched.add(map);
                columns.putIfAbsent(map.field(), column);
            }
        }
        Set<Integer> mapped = Set.copyOf(columns.values());
        for (int column = 0; column < names.size(); column++) {
            String field = mapped.contains(column) ? null : RowFields.named(names.get(column));
            if (field != null && !columns.containsKey(field) && !constants.containsKey(field)) {
                columns.put(field, find(names, field, field, name -> field.equals(RowFields.named(name))));
            }
        }
        columns.keySet().removeAll(constants.keySet());
        for (int column = 0; column < names.size() && unused.size() < MAX_UNUSED_NAMES; column++) {
            if (!columns.containsValue(column) && !names.get(column).isBlank()) {
                unused.add(Fields.quotable(names.get(column).strip()));
            }
        }
        return new Binding(columns, constants);
    }

    Set<Assignment> matched() {
        return matched;
    }

    Set<String> unused() {
        return unused;
    }

    /** The exact name wins over others like it. */
    private static int find(List<String> names, String field, String exact, Predicate<String> fits) {
        int[] found = where(names, name -> name.strip().equals(exact));
        if (found.length == 0) {
            found = where(names, fits);
        }
        if (found.length > 1) {
            throw new InvalidInputException(
                    field,
                    "could come from column %d or %d; rename one, or give its exact name with --map"
                            .formatted(found[0] + 1, found[1] + 1));
        }
        return found.length == 0 ? -1 : found[0];
    }

    private static int[] where(List<String> names, Predicate<String> fits) {
        return IntStream.range(0, names.size())
                .filter(column -> !names.get(column).isBlank() && fits.test(names.get(column)))
                .toArray();
    }

    private static boolean alike(String wanted, String name) {
        String loose = RowFields.loose(wanted);
        return loose.isEmpty() ? wanted.equals(name.strip()) : loose.equals(RowFields.loose(name));
    }
}
