package dev.weir.job.launch;

import dev.weir.job.runtime.StatePurge;
import java.util.Collection;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.state.rocksdb.ConfigurableRocksDBOptionsFactory;
import org.apache.flink.state.rocksdb.RocksDBOptionsFactory;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.Env;
import org.rocksdb.Priority;

/** The options of RocksDB that Flink has no setting for. */
public class RocksDbTuning implements ConfigurableRocksDBOptionsFactory {
    private static final long serialVersionUID = 1L;
    private static final double FILTER_SHARE_OF_MEMTABLE = 0.02;

    /** Each checkpoint makes two small files, and each compaction makes the next checkpoint copy a whole level. */
    private static final int FILES_PER_COMPACTION = 8;
    /** It keeps the first and last key of files that are gone, until it is full. A quiet job fills this in a purge period. */
    private static final long MANIFEST_BYTES = 32 << 10;

    private long purgeSeconds = StatePurge.PERIOD.defaultValue().toSeconds();

    /** For a Flink of the job's own. RocksDB has one pool of threads for a whole process, so on a cluster it is shared. */
    public static final class Embedded extends RocksDbTuning {
        private static final long serialVersionUID = 1L;

        /** Decisions go before compaction, which catches up whenever a core is free. */
        @Override
        public DBOptions createDBOptions(DBOptions options, Collection<AutoCloseable> toClose) {
            Env.getDefault().lowerThreadPoolCPUPriority(Priority.LOW);
            return super.createDBOptions(options, toClose);
        }
    }

    @Override
    public RocksDBOptionsFactory configure(ReadableConfig settings) {
        // RocksDB would take 0 for never.
        purgeSeconds = Math.max(1, settings.get(StatePurge.PERIOD).toSeconds());
        return this;
    }

    @Override
    public DBOptions createDBOptions(DBOptions options, Collection<AutoCloseable> toClose) {
        return options.setMaxManifestFileSize(MANIFEST_BYTES);
    }

    /** Many look-ups are for a key that is not there. Flink's own Bloom filters cover only files. */
    @Override
    public ColumnFamilyOptions createColumnOptions(ColumnFamilyOptions options, Collection<AutoCloseable> toClose) {
        return options.setMemtablePrefixBloomSizeRatio(FILTER_SHARE_OF_MEMTABLE)
                .setMemtableWholeKeyFiltering(true)
                .setLevel0FileNumCompactionTrigger(FILES_PER_COMPACTION)
                // The first carries a deletion down to what it deletes, and the second rewrites the last level.
                .setTtl(purgeSeconds)
                .setPeriodicCompactionSeconds(purgeSeconds);
    }
}
