package dev.weir.job.order;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.state.rocksdb.RocksDBKeyedStateBackend;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A checkpoint stops its task until RocksDB's write buffers are on disk. Checkpoints come at a fixed rate, so this
 * writes the buffers in the background just before the next one, which then finds little to do. It changes no state.
 */
final class EarlyFlush implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EarlyFlush.class);

    /** Time enough to write full buffers, and too little to fill them again. */
    static final Duration LEAD = Duration.ofMillis(600);

    private final RocksDB database;
    private final Duration delay;
    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, work -> new Thread(work, "weir-early-flush"));

    private EarlyFlush(RocksDB database, Duration delay) {
        this.database = database;
        this.delay = delay;
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Empty for another backend, and for checkpoints so frequent that each is short anyway. */
    static Optional<EarlyFlush> of(KeyedStateBackend<?> backend, Duration checkpointInterval) {
        if (!(backend instanceof RocksDBKeyedStateBackend) || checkpointInterval.compareTo(LEAD.multipliedBy(2)) < 0) {
            return Optional.empty();
        }
        try {
            // Flink has no call for a flush.
            Field field = RocksDBKeyedStateBackend.class.getDeclaredField("db");
            field.setAccessible(true);
            return Optional.of(new EarlyFlush((RocksDB) field.get(backend), checkpointInterval.minus(LEAD)));
        } catch (ReflectiveOperationException e) {
            LOG.warn("This version of Flink hides its RocksDB, so checkpoints hold up decisions for longer", e);
            return Optional.empty();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The flush reports its own failure.
    void checkpointBegins() {
        thread.schedule(this::flush, delay.toMillis(), MILLISECONDS);
    }

    private void flush() {
        try {
            // The one call that flushes every column family without their handles.
            database.getLiveFiles(true);
        } catch (RocksDBException e) {
            LOG.warn("RocksDB did not flush ahead of the checkpoint", e);
        }
    }

    /** Waits out a flush, even when the task is cancelled, as closing RocksDB under it would crash the process. */
    @Override
    public void close() {
        thread.shutdown();
        Uninterruptibles.awaitTerminationUninterruptibly(thread);
    }
}
