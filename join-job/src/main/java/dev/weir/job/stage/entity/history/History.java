package dev.weir.job.stage.entity.history;

import static java.util.Objects.requireNonNull;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.KeyState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One key's events in time order, ties in order of arrival, as a doubly linked list of chunks. The newest few rows,
 * which are all that most keys have, are stored with the head, and appended to their chunk together. An older row, from
 * an import, is put in its place by a walk from the last such place, which is short when the import is sorted.
 *
 * <p>An instance serves one call to the stage. Its owner stores the few fields here with {@link #write}.
 */
public final class History {
    static final int CHUNK_ROWS = 32;

    private static final int MAX_HEAD_ROWS_BYTES = 400;

    /** Features with the same window read the same chunk. */
    private static final int CACHED_CHUNKS = 8;

    private static final String CHUNK_PREFIX = "c";
    private static final String ROWS_PREFIX = "r";

    private final KeyState state;
    private final Map<Long, List<Row>> cachedRows = new LinkedHashMap<>();

    /** The end of the newest chunk. */
    private final List<byte[]> headRows = new ArrayList<>();

    private @Nullable Chunk newest;
    private long oldestId;
    private long oldestMillis = Long.MAX_VALUE;
    private long nextId;
    private long lastInsertedId;

    public History(KeyState state) {
        this.state = state;
    }

    /** Only a history with rows is stored. */
    public History(KeyState state, Decoder in) {
        this.state = state;
        newest = Chunk.read(in);
        oldestId = in.number();
        oldestMillis = in.number();
        nextId = in.number();
        lastInsertedId = in.number();
        headRows.addAll(in.list(Decoder::bytes));
    }

    public void write(Encoder out) {
        requireNonNull(newest).write(out);
        out.number(oldestId)
                .number(oldestMillis)
                .number(nextId)
                .number(lastInsertedId)
                .number(headRows.size());
        headRows.forEach(out::bytes);
    }

    public @Nullable Chunk newest() {
        return newest;
    }

    /** Whether every row is in the head, so that reading them all costs no state access. */
    public boolean isAllInHead() {
        return newest == null || (newest.previous() == Chunk.NONE && !hasListedRows());
    }

    public long oldestMillis() {
        return oldestMillis;
    }

    /** Null for {@link Chunk#NONE}. A chunk that has expired gives way to the oldest one left. */
    public @Nullable Chunk chunk(long id) {
        if (id == Chunk.NONE || newest == null) {
            return null;
        }
        if (id == newest.id()) {
            return newest;
        }
        byte[] stored = state.get(CHUNK_PREFIX + id);
        return stored == null ? existing(oldestId) : Chunk.read(new Decoder(stored));
    }

    /** Oldest first. */
    public List<Row> rows(long chunkId) {
        List<Row> rows = cachedRows.get(chunkId);
        if (rows == null) {
            rows = new ArrayList<>();
            boolean isNewest = newest != null && chunkId == newest.id();
            if (!isNewest || hasListedRows()) {
                for (byte[] stored : state.list(ROWS_PREFIX + chunkId)) {
                    rows.add(Row.read(stored));
                }
            }
            if (isNewest) {
                for (byte[] stored : headRows) {
                    rows.add(Row.read(stored));
                }
            }
            if (cachedRows.size() == CACHED_CHUNKS) {
                cachedRows.remove(cachedRows.keySet().iterator().next());
            }
            cachedRows.put(chunkId, rows);
        }
        return rows;
    }

    /** Returns a chunk that holds the row or comes just before it. */
    public long add(Row row) {
        oldestMillis = Math.min(oldestMillis, row.timeMillis());
        Chunk last = newest;
        if (last != null && row.timeMillis() < last.lastMillis()) {
            return insert(row);
        }
        if (last == null || last.size() >= CHUNK_ROWS) {
            long id = nextId++;
            if (last != null) {
                // Written afresh, so that RocksDB has no appends left to merge on each read.
                store(last.id(), last.previous(), id, rows(last.id()));
            }
            last = Chunk.of(id, last == null ? Chunk.NONE : last.id(), Chunk.NONE, List.of(row));
        } else {
            last = last.grownTo(row.timeMillis());
        }
        newest = last;
        cachedRows.remove(last.id());
        headRows.add(row.bytes());
        if (headRowsBytes() > MAX_HEAD_ROWS_BYTES) {
            state.append(ROWS_PREFIX + last.id(), List.copyOf(headRows));
            headRows.clear();
        }
        return last.id();
    }

    /** Removes the rows up to a time, inclusive. */
    public void removeUpTo(long timeMillis) {
        Chunk oldest = chunk(oldestId);
        while (oldest != null && oldest.lastMillis() <= timeMillis) {
            Chunk next = chunk(oldest.next());
            if (next != null) {
                state.remove(CHUNK_PREFIX + oldest.id());
            }
            if (next != null || hasListedRows()) {
                state.replaceList(ROWS_PREFIX + oldest.id(), List.of());
            }
            oldest = next;
        }
        if (oldest == null) {
            newest = null;
            headRows.clear();
            return;
        }
        List<Row> kept = rows(oldest.id()).stream()
                .filter(row -> row.timeMillis() > timeMillis)
                .toList();
        store(oldest.id(), Chunk.NONE, oldest.next(), kept);
        oldestId = oldest.id();
        oldestMillis = kept.get(0).timeMillis();
    }

    private long insert(Row row) {
        Chunk chunk = chunkFor(row.timeMillis());
        lastInsertedId = chunk.id();
        List<Row> rows = new ArrayList<>(rows(chunk.id()));
        int place = rows.size();
        while (place > 0 && rows.get(place - 1).timeMillis() > row.timeMillis()) {
            place--;
        }
        rows.add(place, row);
        if (rows.size() < 2 * CHUNK_ROWS) {
            store(chunk.id(), chunk.previous(), chunk.next(), rows);
            return chunk.id();
        }
        long secondHalf = nextId++;
        Chunk following = chunk(chunk.next());
        store(chunk.id(), chunk.previous(), secondHalf, rows.subList(0, CHUNK_ROWS));
        store(secondHalf, chunk.id(), chunk.next(), rows.subList(CHUNK_ROWS, rows.size()));
        if (following != null) {
            describe(following.after(secondHalf));
        }
        return chunk.id();
    }

    /** The last chunk that starts at or before the time, or else the oldest. */
    private Chunk chunkFor(long timeMillis) {
        Chunk chunk = existing(lastInsertedId);
        while (chunk.firstMillis() > timeMillis && chunk.previous() != Chunk.NONE) {
            chunk = existing(chunk.previous());
        }
        for (Chunk next = chunk(chunk.next());
                next != null && next.firstMillis() <= timeMillis;
                next = chunk(next.next())) {
            chunk = next;
        }
        return chunk;
    }

    private Chunk existing(long id) {
        return requireNonNull(chunk(id));
    }

    /** Whether some of the newest chunk's rows are not in the head. */
    private boolean hasListedRows() {
        return newest != null && newest.size() > headRows.size();
    }

    private int headRowsBytes() {
        int bytes = 0;
        for (byte[] row : headRows) {
            bytes += row.length;
        }
        return bytes;
    }

    private void store(long id, long previous, long next, List<Row> rows) {
        if (newest != null && id == newest.id()) {
            headRows.clear();
        }
        List<byte[]> stored = new ArrayList<>(rows.size());
        rows.forEach(row -> stored.add(row.bytes()));
        state.replaceList(ROWS_PREFIX + id, stored);
        cachedRows.remove(id);
        describe(Chunk.of(id, previous, next, rows));
    }

    private void describe(Chunk chunk) {
        if (chunk.next() == Chunk.NONE) {
            newest = chunk;
        } else {
            state.put(CHUNK_PREFIX + chunk.id(), chunk.write(new Encoder()).done());
        }
    }
}
