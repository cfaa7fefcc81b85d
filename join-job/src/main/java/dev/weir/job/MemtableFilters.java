package dev.weir.job;

import java.util.Collection;
import org.apache.flink.state.rocksdb.RocksDBOptionsFactory;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;

/** Most look-ups are for an id or a list entry that is not there. Flink's own Bloom filters cover only files. */
public final class MemtableFilters implements RocksDBOptionsFactory {
    private static final long serialVersionUID = 1L;
    private static final double SHARE_OF_MEMTABLE = 0.02;

    @Override
    public DBOptions createDBOptions(DBOptions options, Collection<AutoCloseable> toClose) {
        return options;
    }

    @Override
    public ColumnFamilyOptions createColumnOptions(ColumnFamilyOptions options, Collection<AutoCloseable> toClose) {
        return options.setMemtablePrefixBloomSizeRatio(SHARE_OF_MEMTABLE).setMemtableWholeKeyFiltering(true);
    }
}
