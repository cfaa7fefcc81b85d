package dev.weir.job.stage.entity.history;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Lists;
import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.KeyState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One {@link Series} of a key in time order, ties in order of arrival, as a doubly linked list of chunks. The newest few rows,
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

    private final KeyState state;
    private final Series series;
    private final Map<Long, List<Row>> cachedRows = new LinkedHashMap<>();

    /** The end of the newest chunk. */
    private final List<byte[]> headRows = new ArrayList<>();

    private @Nullable Chunk newest;
    private long oldestId;
    private long oldestMillis = Long.MAX_VALUE;
    private long nextId;
    private long lastChangedId;

    public History(KeyState state, Series series) {
        this.state = state;
        this.series = series;
    }

    /** Only a history with rows is stored. */
    public History(KeyState state, Series series, Decoder in) {
        this(state, series);
        newest = Chunk.read(in);
        oldestId = in.number();
        oldestMillis = newest.firstMillis() - in.number();
        nextId = in.number();
        lastChangedId = in.number();
        headRows.addAll(in.list(Decoder::bytes));
    }

    public void write(Encoder out) {
        Chunk last = requireNonNull(newest);
        last.write(out)
                .number(oldestId)
                .number(last.firstMillis() - oldestMillis)
                .number(nextId)
                .number(lastChangedId)
                .number(headRows.size());
        headRows.forEach(out::bytes);
    }

    public @Nullable Chunk newest() {
        return newest;
    }

    /** Whether there are at most so many rows, all in the head, so that reading them costs no state access. */
    public boolean isInHead(int maxRows) {
        return newest == null || (newest.previous() == Chunk.NONE && !hasListedRows() && newest.size() <= maxRows);
    }

    /** No row is older. */
    public long oldestMillis() {
        return oldestMillis;
    }

    /** Null for {@link Chunk#NONE}, and for one that is gone. */
    public @Nullable Chunk chunk(long id) {
        if (id == Chunk.NONE || newest == null) {
            return null;
        }
        if (id == newest.id()) {
            return newest;
        }
        byte[] stored = state.get(chunkName(id));
        return stored == null ? null : Chunk.read(new Decoder(stored));
    }

    /**
     * The last chunk that starts at or before a time, or else the oldest. Null if there are no rows.
     *
     * @param nearId where the walk starts; without that chunk, it starts at the end that is nearer in time
     */
    public @Nullable Chunk seek(long timeMillis, long nearId) {
        if (newest == null) {
            return null;
        }
        Chunk chunk = chunk(nearId);
        if (chunk == null) {
            chunk = timeMillis - oldestMillis < newest.lastMillis() - timeMillis ? existing(oldestId) : newest;
        }
        while (chunk.firstMillis() > timeMillis && chunk.previous() != Chunk.NONE) {
            chunk = existing(chunk.previous());
        }
        while (chunk.lastMillis() <= timeMillis && chunk.next() != Chunk.NONE) {
            Chunk next = existing(chunk.next());
            if (next.firstMillis() > timeMillis) {
                break;
            }
            chunk = next;
        }
        return chunk;
    }

    /** Oldest first. */
    public List<Row> rows(long chunkId) {
        List<Row> rows = cachedRows.get(chunkId);
        if (rows == null) {
            rows = new ArrayList<>();
            boolean isNewest = newest != null && chunkId == newest.id();
            if (!isNewest || hasListedRows()) {
                for (byte[] stored : state.list(rowsName(chunkId))) {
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

    /** The rows in (after, upTo], newest first. Chunks are read as they are needed, so history must not change meanwhile. */
    public Iterator<Row> rowsBack(long upToMillis, long afterMillis) {
        return new AbstractIterator<>() {
            private long nextChunkId = idOf(seek(upToMillis, Chunk.NONE));
            private Iterator<Row> rest = Collections.emptyIterator();

            @Override
            protected @Nullable Row computeNext() {
                while (rest.hasNext() || openNextChunk()) {
                    Row row = rest.next();
                    if (row.timeMillis() <= upToMillis) {
                        return row.timeMillis() > afterMillis ? row : endOfData();
                    }
                }
                return endOfData();
            }

            private boolean openNextChunk() {
                Chunk chunk = chunk(nextChunkId);
                if (chunk == null || chunk.lastMillis() <= afterMillis) {
                    return false;
                }
                nextChunkId = chunk.previous();
                rest = Lists.reverse(rows(chunk.id())).iterator();
                return true;
            }
        };
    }

    /** Puts rows, which are in order, before all that are here. None of those may be older. */
    public void addOlder(List<Row> rows) {
        for (int end = rows.size(); end > 0; end -= CHUNK_ROWS) {
            List<Row> run = rows.subList(Math.max(0, end - CHUNK_ROWS), end);
            if (newest == null) {
                run.forEach(this::add);
            } else {
                long id = nextId++;
                describe(existing(oldestId).after(id));
                store(id, Chunk.NONE, oldestId, run);
                oldestId = id;
                oldestMillis = Math.min(oldestMillis, run.get(0).timeMillis());
            }
        }
    }

    public boolean hasRowBefore(long timeMillis) {
        return newest != null && oldestMillis < timeMillis && existing(oldestId).firstMillis() < timeMillis;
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
            if (last == null) {
                oldestId = id;
            } else {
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
            state.append(rowsName(last.id()), List.copyOf(headRows));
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
                state.remove(chunkName(oldest.id()));
            }
            if (next != null || hasListedRows()) {
                state.replaceList(rowsName(oldest.id()), List.of());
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

    /**
     * Changes one row of a time, and returns it as it was. Null if there is none, as it has expired.
     *
     * @param nearChunkId without one, the walk starts at the last change, if that is nearer than either end
     * @param change gives what takes the row's place: a row of the same time, or nothing
     */
    public @Nullable Row replace(
            long timeMillis, long nearChunkId, Predicate<Row> wanted, Function<Row, List<Row>> change) {
        if (newest == null || timeMillis < oldestMillis) {
            return null;
        }
        Chunk chunk = seek(timeMillis - 1, nearChunkId == Chunk.NONE ? nearestTo(timeMillis) : nearChunkId);
        for (; chunk != null && chunk.firstMillis() <= timeMillis; chunk = chunk(chunk.next())) {
            List<Row> rows = new ArrayList<>(rows(chunk.id()));
            for (int place = 0; place < rows.size(); place++) {
                if (rows.get(place).timeMillis() == timeMillis && wanted.test(rows.get(place))) {
                    Row old = rows.remove(place);
                    rows.addAll(place, change.apply(old));
                    if (rows.isEmpty()) {
                        lastChangedId = chunk.next();
                        unlink(chunk);
                    } else {
                        lastChangedId = chunk.id();
                        store(chunk.id(), chunk.previous(), chunk.next(), rows);
                    }
                    return old;
                }
            }
        }
        return null;
    }

    private long nearestTo(long timeMillis) {
        Chunk changed = chunk(lastChangedId);
        long toAnEnd =
                Math.min(timeMillis - oldestMillis, requireNonNull(newest).lastMillis() - timeMillis);
        return changed != null && Math.abs(changed.firstMillis() - timeMillis) < toAnEnd ? changed.id() : Chunk.NONE;
    }

    private void unlink(Chunk chunk) {
        Chunk previous = chunk(chunk.previous());
        Chunk next = chunk(chunk.next());
        state.replaceList(rowsName(chunk.id()), List.of());
        cachedRows.remove(chunk.id());
        if (next == null) {
            newest = null;
            headRows.clear();
        } else {
            state.remove(chunkName(chunk.id()));
            describe(next.after(chunk.previous()));
        }
        if (previous == null) {
            oldestId = chunk.next();
        } else {
            // The newest chunk is described in the head alone.
            state.remove(chunkName(previous.id()));
            describe(previous.before(chunk.next()));
        }
    }

    private long insert(Row row) {
        Chunk chunk = requireNonNull(seek(row.timeMillis(), lastChangedId));
        lastChangedId = chunk.id();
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

    private String chunkName(long id) {
        return series.statePrefix() + "c" + id;
    }

    private String rowsName(long chunkId) {
        return series.statePrefix() + "r" + chunkId;
    }

    private static long idOf(@Nullable Chunk chunk) {
        return chunk == null ? Chunk.NONE : chunk.id();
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
        state.replaceList(rowsName(id), stored);
        cachedRows.remove(id);
        describe(Chunk.of(id, previous, next, rows));
    }

    private void describe(Chunk chunk) {
        if (chunk.next() == Chunk.NONE) {
            newest = chunk;
        } else {
            state.put(chunkName(chunk.id()), chunk.write(new Encoder()).done());
        }
    }
}
