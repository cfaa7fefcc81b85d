package dev.weir.ledger;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Assumptions;

/** A new, empty ledger in each of the two databases. */
public enum Databases {
    SQLITE,
    POSTGRESQL;

    /** Names a server on which tests may create databases. */
    private static final String SERVER = "WEIR_TEST_POSTGRES";

    public Database create(Path scratch) throws SQLException {
        Database database = new Database(this == SQLITE ? "sqlite:" + scratch.resolve("a ledger?.db") : newOnServer());
        database.write("test", sql -> true);
        return database;
    }

    private static String newOnServer() throws SQLException {
        String server = System.getenv(SERVER);
        Assumptions.assumeTrue(
                server != null || System.getenv("CI") != null, "set " + SERVER + " to a postgresql:// URL");
        String name = "weir_test_" + UUID.randomUUID().toString().substring(24);
        try (HikariDataSource pool = DatabaseUrl.parse(server).pool("test", 1, Duration.ofSeconds(5));
                java.sql.Connection connection = pool.getConnection();
                java.sql.Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        return server.replaceFirst("(//[^/]+/)[^?]+", "$1" + name);
    }
}
