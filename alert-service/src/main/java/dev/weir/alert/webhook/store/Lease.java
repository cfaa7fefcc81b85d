package dev.weir.alert.webhook.store;

import dev.weir.ledger.Database;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The right to send webhooks, which one instance holds at a time. The holder changes the lease's beat in each of its
 * rounds, and another instance takes over once the beat has stood still for a term of its own rounds. So no clocks need
 * agree, and a stall of the ledger, in which nobody can renew, ends no lease. The rounds are one thread's.
 */
@Singleton
public final class Lease {
    /** For so many rounds a killed instance holds the webhooks up. */
    static final int TERM_ROUNDS = 12;

    private static final String LOCK = "webhook-lease";

    private final Database database;
    private final String instance = UUID.randomUUID().toString();
    private @Nullable Holding lastSeen;
    private int roundsUnchanged;

    private record Holding(String holder, long beat) {}

    Lease(Database database) {
        this.database = database;
    }

    /** False if it has passed to another. */
    public boolean renew() {
        return database.write(
                        LOCK, sql -> sql.execute("UPDATE webhook_lease SET beat = beat + 1 WHERE holder = ?", instance))
                == 1;
    }

    /** Called once a round while this instance would send. True if it now may. */
    public boolean claim() {
        Optional<Holding> seen = database.read(Lease::holding);
        roundsUnchanged = seen.isPresent() && seen.get().equals(lastSeen) ? roundsUnchanged + 1 : 0;
        lastSeen = seen.orElse(null);
        boolean free = seen.isEmpty() || seen.get().holder().equals(instance) || roundsUnchanged >= TERM_ROUNDS;
        return free && database.write(LOCK, sql -> holding(sql).equals(seen) && take(sql));
    }

    public void release() {
        database.write(LOCK, sql -> sql.execute("DELETE FROM webhook_lease WHERE holder = ?", instance));
    }

    boolean isHeld(Handle sql) {
        return holding(sql).filter(holding -> holding.holder().equals(instance)).isPresent();
    }

    private boolean take(Handle sql) {
        // The beat goes on, so that no other instance can mistake the new holding for one that it saw before.
        return sql.execute("UPDATE webhook_lease SET holder = ?, beat = beat + 1", instance) == 1
                || sql.execute("INSERT INTO webhook_lease VALUES (?, 0)", instance) == 1;
    }

    private static Optional<Holding> holding(Handle sql) {
        return sql.select("SELECT holder, beat FROM webhook_lease")
                .map((row, context) -> new Holding(row.getString(1), row.getLong(2)))
                .findOne();
    }
}
