package dev.weir.job.stage.entity.feature;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.KeyState;
import dev.weir.job.stage.entity.history.Chunk;
import dev.weir.job.stage.entity.history.History;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.job.stage.entity.history.Total;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One feature's running aggregate for one key. It covers exactly the rows of history that are later than its edge.
 * Each row is added once and removed once, so the amortised cost of an event does not depend on the window's size.
 */
final class Cursor {
    private static final long NO_ROW = Long.MAX_VALUE;

    private final Cells cells;
    private long edgeMillis;
    /** The oldest row past the edge, and a chunk at or before it. While the edge is short of it, nothing is read. */
    private long oldestMillis = NO_ROW;

    private long chunkId = Chunk.NONE;

    private Cursor(KeyState state, long id) {
        cells = new Cells(state, id);
    }

    static Cursor read(KeyState state, long id, Decoder in) {
        Cursor cursor = new Cursor(state, id);
        cursor.edgeMillis = in.number();
        cursor.oldestMillis = in.number();
        cursor.chunkId = in.number();
        cursor.cells.read(in);
        return cursor;
    }

    /** Reads the window once, and none of the history before it. */
    static Cursor build(KeyState state, Feature feature, History history, long nowMillis) {
        Cursor cursor = new Cursor(state, feature.cursorId());
        cursor.edgeMillis = nowMillis - feature.withinMillis();
        if (feature.aggregate() instanceof Latest latest) {
            cursor.edgeMillis = edgeOfLatest(latest.n(), feature, history, cursor.edgeMillis);
        }
        Chunk chunk = history.newest();
        while (chunk != null && chunk.lastMillis() > cursor.edgeMillis) {
            cursor.chunkId = chunk.id();
            chunk = history.chunk(chunk.previous());
        }
        for (chunk = history.chunk(cursor.chunkId); chunk != null; chunk = history.chunk(chunk.next())) {
            cursor.addChunk(feature, history, chunk);
        }
        return cursor;
    }

    void write(Encoder out) {
        out.number(edgeMillis).number(oldestMillis).number(chunkId);
        cells.write(out);
    }

    /** Lets go of the rows that have left the window (now − within, now]. */
    void slideTo(long nowMillis, Feature feature, History history) {
        long oldEdgeMillis = edgeMillis;
        edgeMillis = Math.max(edgeMillis, nowMillis - feature.withinMillis());
        if (oldestMillis > edgeMillis) {
            return;
        }
        Chunk newest = history.newest();
        if (newest == null || newest.lastMillis() <= edgeMillis) {
            clear();
            return;
        }
        for (Chunk chunk = history.chunk(chunkId); chunk != null; chunk = history.chunk(chunk.next())) {
            for (Row row : history.rows(chunk.id())) {
                if (row.timeMillis() > edgeMillis) {
                    oldestMillis = row.timeMillis();
                    chunkId = chunk.id();
                    return;
                }
                if (row.timeMillis() > oldEdgeMillis && feature.counts(row)) {
                    feature.aggregate().remove(cells, row);
                }
            }
        }
    }

    void add(Feature feature, Row row, long rowChunkId) {
        if (row.timeMillis() > edgeMillis) {
            noteRowAt(row.timeMillis(), rowChunkId);
            if (feature.counts(row)) {
                feature.aggregate().add(cells, row);
            }
        }
    }

    @Nullable
    Object valueFor(Feature feature, Row asking) {
        return feature.aggregate().valueFor(cells, asking);
    }

    boolean coversRowsUpTo(long timeMillis) {
        return oldestMillis <= timeMillis;
    }

    void clear() {
        cells.clear();
        oldestMillis = NO_ROW;
    }

    private void addChunk(Feature feature, History history, Chunk chunk) {
        Totals summable = feature.summable();
        if (summable == null || chunk.totals().isEmpty() || chunk.firstMillis() <= edgeMillis) {
            history.rows(chunk.id()).forEach(row -> add(feature, row, chunk.id()));
            return;
        }
        noteRowAt(chunk.firstMillis(), chunk.id());
        for (Total total : chunk.totals()) {
            if (feature.countsType(total.type())) {
                summable.add(cells, total);
            }
        }
    }

    private void noteRowAt(long timeMillis, long rowChunkId) {
        if (timeMillis < oldestMillis) {
            oldestMillis = timeMillis;
            chunkId = rowChunkId;
        }
    }

    /** Rows older than the latest n can never be among the latest n again, so the edge may start just before those. */
    private static long edgeOfLatest(int n, Feature feature, History history, long windowEdgeMillis) {
        int found = 0;
        Chunk chunk = history.newest();
        for (; chunk != null && chunk.lastMillis() > windowEdgeMillis; chunk = history.chunk(chunk.previous())) {
            List<Row> rows = history.rows(chunk.id());
            for (int place = rows.size() - 1; place >= 0; place--) {
                if (feature.counts(rows.get(place)) && ++found == n) {
                    return Math.max(windowEdgeMillis, rows.get(place).timeMillis() - 1);
                }
            }
        }
        return windowEdgeMillis;
    }
}
