package dev.weir.job.stage.entity.feature;

import static java.util.Objects.requireNonNull;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.KeyState;
import dev.weir.job.stage.entity.history.Chunk;
import dev.weir.job.stage.entity.history.History;
import dev.weir.job.stage.entity.history.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One feature's running aggregate for one key. It covers exactly the rows of history that are past its start, and not
 * past its end. Each row is added once and removed once, so the amortised cost of an event does not depend on the
 * window's size.
 */
final class Cursor {
    private final Cells cells;
    private final Edge start;
    /** Only a window with a delay has one. */
    private final @Nullable Edge end;

    private Cursor(Cells cells, Edge start, @Nullable Edge end) {
        this.cells = cells;
        this.start = start;
        this.end = end;
    }

    static Cursor read(KeyState state, long id, Decoder in) {
        Cursor cursor = new Cursor(new Cells(state, id), Edge.read(in), in.flag() ? Edge.read(in) : null);
        cursor.cells.read(in);
        return cursor;
    }

    /** Reads the window once, and none of the history before it. */
    static Cursor build(KeyState state, Feature feature, History history, long nowMillis) {
        long endMillis = nowMillis - feature.delayMillis();
        long startMillis = startOfNeeded(feature, history, endMillis - feature.withinMillis(), endMillis);
        Cursor cursor = new Cursor(
                new Cells(state, feature.cursorId()),
                new Edge(startMillis),
                feature.delayMillis() == 0 ? null : new Edge(endMillis));
        Chunk chunk = history.seek(startMillis, Chunk.NONE);
        while (chunk != null) {
            if (chunk.lastMillis() > startMillis) {
                cursor.addChunk(feature, history, chunk);
            }
            chunk = cursor.isPastEnd(chunk.lastMillis()) ? null : history.chunk(chunk.next());
        }
        return cursor;
    }

    void write(Encoder out) {
        start.write(out);
        out.flag(end != null);
        if (end != null) {
            end.write(out);
        }
        cells.write(out);
    }

    /** Moves to the window (now − delay − within, now − delay]. */
    void slideTo(long nowMillis, Feature feature, History history) {
        long endMillis = nowMillis - feature.delayMillis();
        long startMillis = endMillis - feature.withinMillis();
        Chunk newest = history.newest();
        if (newest == null || newest.lastMillis() <= startMillis) {
            cells.clear();
            start.jumpTo(startMillis);
            if (end != null) {
                end.jumpTo(endMillis);
            }
            return;
        }
        if (end != null) {
            end.moveTo(endMillis, history, row -> feature.add(cells, row));
        }
        start.moveTo(startMillis, history, row -> feature.remove(cells, row));
    }

    void add(Feature feature, Row row, long chunkId) {
        if (row.timeMillis() <= start.millis()) {
            return;
        }
        start.expect(row.timeMillis(), chunkId);
        if (isPastEnd(row.timeMillis())) {
            requireNonNull(end).expect(row.timeMillis(), chunkId);
        } else {
            feature.add(cells, row);
        }
    }

    /** For a row that has been taken out of history. Returns false if the cursor must be built again. */
    boolean withdraw(Feature feature, Row row) {
        return !covers(row) || feature.withdraw(cells, row);
    }

    /** For a row that has taken another's place in history. Returns false if the cursor must be built again. */
    boolean replace(Feature feature, Row old, Row replacement) {
        if (!covers(old)) {
            return true;
        }
        if (!feature.withdraw(cells, old) || !feature.fitsIn(cells, replacement)) {
            return false;
        }
        feature.add(cells, replacement);
        return true;
    }

    @Nullable
    Object valueFor(Feature feature, Row asking) {
        return feature.valueFor(cells, asking);
    }

    boolean needsRowsUpTo(long timeMillis) {
        return start.hasToPass(timeMillis);
    }

    /** Ends its use. */
    void drop() {
        cells.clear();
    }

    private boolean covers(Row row) {
        return row.timeMillis() > start.millis() && !isPastEnd(row.timeMillis());
    }

    private boolean isPastEnd(long timeMillis) {
        return end != null && timeMillis > end.millis();
    }

    private void addChunk(Feature feature, History history, Chunk chunk) {
        boolean inside = chunk.firstMillis() > start.millis() && !isPastEnd(chunk.lastMillis());
        if (inside && feature.takesSummaries() && !chunk.totals().isEmpty()) {
            start.expect(chunk.firstMillis(), chunk.id());
            chunk.totals().forEach(total -> feature.add(cells, total));
        } else {
            history.rows(chunk.id()).forEach(row -> add(feature, row, chunk.id()));
        }
    }

    /** Rows older than the latest n can never be among the latest n again, so the window may start just before those. */
    private static long startOfNeeded(Feature feature, History history, long startMillis, long endMillis) {
        int wanted = feature.latestNeeded();
        Chunk chunk = wanted == 0 ? null : history.seek(endMillis, Chunk.NONE);
        for (; chunk != null && chunk.lastMillis() > startMillis; chunk = history.chunk(chunk.previous())) {
            List<Row> rows = history.rows(chunk.id());
            for (int place = rows.size() - 1; place >= 0; place--) {
                Row row = rows.get(place);
                if (row.timeMillis() <= endMillis && feature.counts(row) && --wanted == 0) {
                    return Math.max(startMillis, row.timeMillis() - 1);
                }
            }
        }
        return startMillis;
    }
}
