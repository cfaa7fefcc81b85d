package dev.weir.job;

import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.configuration.Configuration;

/** The job's Flink configuration. */
public final class FlinkSettings {
    /** For RocksDB's caches and write buffers, off the heap. */
    public static final String EMBEDDED_STATE_MEMORY = "384m";

    private static final String LOOPBACK = "127.0.0.1";

    private FlinkSettings() {}

    /** What the job's answers and stored state depend on, wherever it runs. */
    static Configuration required() {
        return Configuration.fromMap(Map.of(
                "execution.runtime-mode",
                "STREAMING",
                "execution.checkpointing.mode",
                "EXACTLY_ONCE",
                "execution.checkpointing.unaligned.enabled",
                "false",
                "pipeline.max-parallelism",
                String.valueOf(Pipeline.MAX_PARALLELISM),
                // Timers on the heap would claim the raw keyed state, which holds the open intervals.
                "state.backend.rocksdb.timer-service.factory",
                "ROCKSDB",
                // State of another format is passed over, and rebuilt from the log.
                "execution.state-recovery.ignore-unclaimed-state",
                "true",
                "pipeline.generic-types",
                "false",
                "pipeline.object-reuse",
                "true",
                "pipeline.auto-watermark-interval",
                "0"));
    }

    /** What suits the job, unless a cluster's own configuration says otherwise. */
    public static Configuration preferred() {
        Configuration preferred = Configuration.fromMap(Map.of(
                "state.backend.type",
                "rocksdb",
                "state.backend.rocksdb.options-factory",
                RocksDbTuning.class.getName(),
                "state.backend.rocksdb.use-bloom-filter",
                "true",
                "state.backend.rocksdb.compression.per.level",
                "LZ4_COMPRESSION",
                "execution.checkpointing.incremental",
                "true",
                "execution.checkpointing.interval",
                "30 s",
                "execution.checkpointing.externalized-checkpoint-retention",
                "RETAIN_ON_CANCELLATION",
                // Watermarks do not flush network buffers.
                "execution.buffer-timeout.interval",
                "1 ms",
                "restart-strategy.type",
                "exponential-delay",
                "restart-strategy.exponential-delay.max-backoff",
                "10 s"));
        // The newest can be lost or damaged.
        preferred.setString("execution.checkpointing.num-retained", "3");
        // Full buffers must be written within the lead of an early flush.
        preferred.setString("state.backend.rocksdb.writebuffer.size", "24m");
        preferred.setString("state.backend.rocksdb.writebuffer.count", "4");
        // For each of 720 key groups. Most timers are for next month, and holding more of them only slows each new one.
        preferred.setString("state.backend.rocksdb.timer-service.cache-size", "16");
        // Partitioned, each look-up in a file takes several more trips to the block cache.
        preferred.setString("state.backend.rocksdb.memory.partitioned-index-filters", "false");
        return preferred;
    }

    /** A Flink of its own inside this process, which listens on loopback only and keeps its files in one folder. */
    public static Configuration embedded(Path scratch) {
        Configuration embedded = preferred();
        Map.of(
                        "io.tmp.dirs",
                        scratch.toString(),
                        "web.tmpdir",
                        scratch.toString(),
                        "web.submit.enable",
                        "false",
                        "web.cancel.enable",
                        "false",
                        "rest.address",
                        LOOPBACK,
                        "rest.bind-address",
                        LOOPBACK,
                        "jobmanager.bind-host",
                        LOOPBACK,
                        "taskmanager.bind-host",
                        LOOPBACK,
                        "taskmanager.memory.managed.size",
                        EMBEDDED_STATE_MEMORY,
                        // A pause of this process must not look like a lost machine.
                        "heartbeat.timeout",
                        "1 d")
                .forEach(embedded::setString);
        // The copies go to the same disk, and more threads would only take the cores from decisions.
        embedded.setString("state.backend.rocksdb.checkpoint.transfer.thread.num", "1");
        embedded.addAll(required());
        return embedded;
    }
}
