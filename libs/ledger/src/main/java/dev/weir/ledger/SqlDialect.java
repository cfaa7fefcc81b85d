package dev.weir.ledger;

import static java.util.Map.entry;

import java.util.Map;

/** All that differs between the two databases. */
enum SqlDialect {
    POSTGRESQL(
            Map.ofEntries(
                    entry("text", "text COLLATE \"C\""),
                    entry("bytes", "bytea"),
                    entry("timestamp", "to_timestamp("),
                    entry("endTimestamp", ")"),
                    // At its usual speed, autovacuum frees such rows more slowly than a busy writer leaves them.
                    entry(
                            "oftenRewritten",
                            "WITH (autovacuum_vacuum_cost_limit = 2000, autovacuum_vacuum_scale_factor = 0.05)")),
            "jsonb_array_elements(CAST(:%s AS jsonb))",
            4),
    SQLITE(
            Map.ofEntries(
                    entry("text", "text"),
                    entry("bytes", "blob"),
                    entry("timestamp", "strftime('%Y-%m-%dT%H:%M:%fZ', "),
                    entry("endTimestamp", ", 'unixepoch')"),
                    entry("oftenRewritten", "")),
            "json_each(:%s)",
            1);

    @SuppressWarnings("ImmutableEnumChecker") // Map.ofEntries makes it.
    private final Map<String, String> placeholders;

    private final String jsonElements;
    private final int writers;

    SqlDialect(Map<String, String> placeholders, String jsonElements, int writers) {
        this.placeholders = placeholders;
        this.jsonElements = jsonElements;
        this.writers = writers;
    }

    /** For the schema's files. */
    Map<String, String> placeholders() {
        return placeholders;
    }

    /** The rows (a, b) of the parameter :pairs, a JSON array of pairs of numbers. One statement serves any number. */
    String pairs() {
        return "(SELECT CAST(value->>0 AS bigint) AS a, CAST(value->>1 AS bigint) AS b FROM "
                + jsonElements.formatted("pairs") + ") AS pairs";
    }

    /** Likewise the rows (a) of the parameter :numbers, a plain array, which is much cheaper to read. */
    String numbers() {
        return "(SELECT CAST(value AS bigint) AS a FROM " + jsonElements.formatted("numbers") + ") AS numbers";
    }

    int writers() {
        return writers;
    }
}
