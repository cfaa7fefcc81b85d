package dev.weir.alert;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.ledger.Database;
import java.nio.file.Path;
import java.util.UUID;

/** A new, empty ledger in each of the two databases. */
public enum Ledgers {
    SQLITE,
    POSTGRESQL;

    public Database create(Path scratch) {
        return new Database(this == SQLITE ? "sqlite:" + scratch.resolve("ledger.db") : newSchema());
    }

    private static String newSchema() {
        String server = System.getenv("WEIR_TEST_POSTGRES");
        assumeTrue(server != null || System.getenv("CI") != null, "set WEIR_TEST_POSTGRES to a postgresql:// URL");
        String name = "weir_test_" + UUID.randomUUID().toString().substring(24);
        try (Database shared = new Database(server)) {
            shared.read(sql -> sql.execute("CREATE SCHEMA " + name));
        }
        return server + (server.contains("?") ? "&" : "?") + "currentSchema=" + name;
    }
}
