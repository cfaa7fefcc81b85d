package dev.weir.bench.ledger;

import dev.weir.ledger.Database;
import dev.weir.stack.process.StopHook;
import java.io.File;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** An empty ledger that is removed afterwards, also if the run is stopped. */
record ScratchLedger(String name, Database database, LongSupplier bytesOnDisk, StopHook removal)
        implements AutoCloseable {
    static ScratchLedger inSqlite(Path folder) {
        File file = folder.resolve("ledger.db").toFile();
        File log = folder.resolve("ledger.db-wal").toFile();
        Database database = new Database("sqlite:" + file);
        StopHook removal = new StopHook(() -> {
            database.close();
            Stream.of(file, log).forEach(File::delete);
        });
        return new ScratchLedger("SQLite", database, () -> file.length() + log.length(), removal);
    }

    /** In a schema of its own. Its size leaves out the server's write-ahead log, which does not grow with it. */
    static ScratchLedger inPostgresql(String url) {
        String schema = "weir_bench_" + UUID.randomUUID().toString().substring(24);
        String address = url + (url.contains("?") ? "&" : "?") + "currentSchema=" + schema;
        Database database = new Database(address);
        // A write would first create the ledger's tables.
        database.read(sql -> sql.execute("CREATE SCHEMA " + schema));
        StopHook removal = new StopHook(() -> {
            // A write that is under way would deadlock with the drop.
            database.close();
            try (Database other = new Database(address)) {
                other.write("drop", sql -> sql.execute("DROP SCHEMA " + schema + " CASCADE"));
            }
        });
        return new ScratchLedger(
                "PostgreSQL",
                database,
                () -> database.read(sql -> sql.select(
                                "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE schemaname = ?",
                                schema)
                        .mapTo(Long.class)
                        .one()),
                removal);
    }

    @Override
    public void close() {
        removal.close();
    }
}
