package dev.weir.alert;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.ledger.Database;
import java.nio.file.Path;
import java.util.UUID;

/** Empty ledgers for tests that run on both databases. */
public final class TestLedger {
    private TestLedger() {}

    /** The kind is sqlite or postgresql. */
    public static Database open(String kind, Path scratch) {
        return new Database(kind.equals("sqlite") ? "sqlite:" + scratch.resolve("ledger.db") : newSchema());
    }

    private static String newSchema() {
        String server = System.getenv("WEIR_TEST_POSTGRES");
        assumeTrue(server != null || System.getenv("CI") != null, "set WEIR_TEST_POSTGRES to a postgresql:// URL");
        String schema = "weir_test_" + UUID.randomUUID().toString().substring(24);
        try (Database whole = new Database(server)) {
            whole.read(sql -> sql.execute("CREATE SCHEMA " + schema));
        }
        return server + (server.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    }
}
