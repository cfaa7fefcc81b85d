package dev.weir.ledger;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Frees the term index's dead rows on PostgreSQL once they are a fifth of it. Autovacuum looks only once a minute,
 * in which a ledger that is catching up rewrites more than a small index holds, and a table never shrinks again.
 */
final class EarlyVacuum {
    private static final Logger LOG = LoggerFactory.getLogger(EarlyVacuum.class);
    private static final Duration WRITING_BETWEEN_LOOKS = Duration.ofSeconds(4);

    /** In a larger table a minute's dead rows are a small share, and a vacuum would hold the writer up. */
    private static final long MAX_TABLE_BYTES = 1L << 30;

    private final Jdbi writing;
    private final AtomicLong writtenNanos = new AtomicLong();

    EarlyVacuum(Jdbi writing) {
        this.writing = writing;
    }

    void afterWriting(long nanos) {
        if (writtenNanos.addAndGet(nanos) < WRITING_BETWEEN_LOOKS.toNanos()) {
            return;
        }
        writtenNanos.set(0);
        try {
            writing.useHandle(EarlyVacuum::vacuumIfDue);
        } catch (JdbiException e) {
            // The write is committed, so it must not seem to have failed.
            LOG.debug("The term index is left to autovacuum", e);
        }
    }

    private static void vacuumIfDue(Handle sql) {
        boolean due = sql.select(
                        "SELECT n_dead_tup > n_live_tup / 5 AND pg_table_size(relid) < ? FROM pg_stat_user_tables"
                                + " WHERE relid = to_regclass('term_blocks')",
                        MAX_TABLE_BYTES)
                .mapTo(Boolean.class)
                .findOne()
                .orElse(false);
        if (due) {
            sql.execute("VACUUM (SKIP_LOCKED, TRUNCATE false) term_blocks");
        }
    }
}
