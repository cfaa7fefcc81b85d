package dev.weir.backtest.run;

import com.google.common.collect.Iterators;
import dev.weir.backtest.disk.DiskSort;
import dev.weir.backtest.disk.SortKeys;
import dev.weir.backtest.rows.InputRow;
import dev.weir.backtest.rows.Label;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import dev.weir.model.log.Logged;
import dev.weir.model.log.Wire;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;

/** The rows of all files as one log: by time, then in the files' order. */
final class SortedRows implements AutoCloseable {
    record Labelled(Logged logged, Label label) {}

    private static final int PREFIX_BYTES = Integer.BYTES + Long.BYTES + 1;
    private static final Label[] LABELS = Label.values();

    private final DiskSort sort = new DiskSort();
    private long size;
    private long firstMillis = Long.MAX_VALUE;
    private long lastMillis = Long.MIN_VALUE;

    @SuppressWarnings("EnumOrdinal") // The bytes do not outlive the process.
    void add(InputRow row) {
        byte[] input = Wire.write(row.input());
        ByteBuffer value = ByteBuffer.allocate(PREFIX_BYTES + input.length)
                .putInt(row.file())
                .putLong(row.line())
                .put((byte) row.label().ordinal())
                .put(input);
        sort.add(SortKeys.of(row.timeMillis()), value.array());
        size++;
        firstMillis = Math.min(firstMillis, row.timeMillis());
        lastMillis = Math.max(lastMillis, row.timeMillis());
    }

    /** Call it once. */
    Iterator<Labelled> inOrder() {
        return Iterators.transform(sort.sorted(), SortedRows::decode);
    }

    long size() {
        return size;
    }

    long firstMillis() {
        return firstMillis;
    }

    long lastMillis() {
        return lastMillis;
    }

    @Override
    public void close() {
        sort.close();
    }

    private static Labelled decode(DiskSort.Entry entry) {
        ByteBuffer value = ByteBuffer.wrap(entry.value());
        Input input = Json.read(Arrays.copyOfRange(entry.value(), PREFIX_BYTES, entry.value().length), Input.class);
        Logged logged = new Logged(SortKeys.timeMillis(entry.key()), value.getInt(), value.getLong(), input);
        return new Labelled(logged, LABELS[value.get()]);
    }
}
