package dev.weir.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.zaxxer.hikari.HikariDataSource;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where the ledger is: {@code postgresql://user:password@host:port/database?options} or {@code sqlite:PATH}. */
record DatabaseUrl(SqlDialect dialect, String jdbcUrl, Map<String, String> properties) {
    private static final String SQLITE = "sqlite:";

    /**
     * Every query of the ledger is made for an index, and statistics lag behind tables that grow this fast. A paused
     * instance must not hold its lock for long.
     */
    private static final String POSTGRESQL_SESSION =
            "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;"
                    + " SET enable_bitmapscan = off; SET jit = off; SET idle_in_transaction_session_timeout = '15s'";

    /** Its errors do not quote the text, which holds a password. */
    static DatabaseUrl parse(String text) {
        if (text.startsWith(SQLITE) && text.length() > SQLITE.length()) {
            // A power cut can take the last transactions, whose offsets go with them, so Kafka makes them good.
            return new DatabaseUrl(
                    SqlDialect.SQLITE,
                    "jdbc:sqlite:" + Path.of(text.substring(SQLITE.length())).toUri(),
                    Map.of(
                            "journal_mode",
                            "WAL",
                            "synchronous",
                            "NORMAL",
                            "busy_timeout",
                            "5000",
                            "journal_size_limit",
                            String.valueOf(64 << 20),
                            "cache_size",
                            "-8192"));
        }
        URI url = postgresql(text)
                .orElseThrow(
                        () -> new IllegalStateException(
                                Database.URL_VARIABLE
                                        + " must be postgresql://user:password@host:port/database, with the password percent-encoded, or sqlite:PATH"));
        Map<String, String> properties = new HashMap<>(Map.of(
                "ApplicationName",
                "weir",
                "connectTimeout",
                "3",
                "loginTimeout",
                "5",
                "socketTimeout",
                "30",
                "reWriteBatchedInserts",
                "true",
                "logServerErrorDetail",
                "false"));
        // URI finds no user beside a host with an underscore, as Compose names them.
        String authority = url.getRawAuthority();
        int at = authority.lastIndexOf('@');
        String[] login = authority.substring(0, Math.max(0, at)).split(":", 2);
        properties.put("user", decoded(login[0]));
        properties.put("password", login.length == 2 ? decoded(login[1]) : "");
        // As properties, so that no library logs one of them with the URL.
        for (String option : Splitter.on('&').omitEmptyStrings().split(requireNonNullElse(url.getRawQuery(), ""))) {
            String[] parts = option.split("=", 2);
            properties.put(parts[0], parts.length == 2 ? decoded(parts[1]) : "true");
        }
        String server = authority.substring(at + 1);
        return new DatabaseUrl(SqlDialect.POSTGRESQL, "jdbc:postgresql://" + server + url.getRawPath(), properties);
    }

    /** Connects only when it is first used, so that a service starts without its database. */
    HikariDataSource pool(String name, int size, Duration patience) {
        HikariDataSource pool = new HikariDataSource();
        pool.setPoolName("weir-ledger-" + name);
        pool.setJdbcUrl(jdbcUrl);
        pool.setDriverClassName(dialect == SqlDialect.SQLITE ? "org.sqlite.JDBC" : "org.postgresql.Driver");
        properties.forEach(pool::addDataSourceProperty);
        pool.setMaximumPoolSize(size);
        pool.setMinimumIdle(0);
        pool.setInitializationFailTimeout(-1);
        pool.setConnectionTimeout(patience.toMillis());
        pool.setValidationTimeout(Math.min(patience.toMillis(), 1000));
        if (dialect == SqlDialect.POSTGRESQL) {
            pool.setConnectionInitSql(POSTGRESQL_SESSION);
        }
        return pool;
    }

    @Override
    public String toString() {
        return jdbcUrl;
    }

    private static Optional<URI> postgresql(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(url -> text.matches("postgres(ql)?://.*")
                            && url.getRawAuthority() != null
                            && url.getRawPath().length() > 1);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    private static String decoded(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }
}
