package dev.weir.job.stage.entity.feature;

import static java.util.Objects.requireNonNull;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.KeyState;
import dev.weir.job.runtime.state.Part;
import dev.weir.job.stage.entity.history.History;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.job.stage.entity.history.Series;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One of a key's histories, and a cursor for each feature that the policy asks of it. Every change of the history is
 * told to every cursor, and a cursor that the policy no longer names is dropped then, so none is ever stale.
 *
 * <p>A timer frees rows a little after they have left the history's span, and all the rest with the last row. No value
 * depends on that timer, since no window reaches further back than the span.
 */
public final class EntityMemory {
    /** A cursor that falls behind the oldest row must be built again. This spares that to a key that paused briefly. */
    static final Duration GRACE = Duration.ofHours(1);

    /** Rows are freed in batches of this span, and not with a timer each. */
    static final Duration EXPIRY_STEP = Duration.ofMinutes(1);

    /** Most keys have so few rows that their cursors are cheaper to build again than to store. */
    private static final int MAX_ROWS_WITHOUT_CURSORS = 4;

    private static final int USUAL_GROWTH_BYTES = 256;
    private static final long NO_TIMER = Long.MAX_VALUE;
    private static final long NOT_DEALT = Long.MAX_VALUE;

    private final KeyState state;
    private final Series series;
    private final Part head;
    private final History history;
    private final Map<Long, Cursor> cursors = new HashMap<>();
    private long spanMillis;
    private long timerMillis = NO_TIMER;
    private long dealtAfterMillis = NOT_DEALT;

    public EntityMemory(KeyState state, Series series, Part head) {
        this.state = state;
        this.series = series;
        this.head = head;
        byte[] stored = head.get();
        if (stored == null) {
            history = new History(state, series);
            return;
        }
        Decoder in = new Decoder(stored);
        history = new History(state, series, in);
        spanMillis = in.number();
        timerMillis = usualTimerMillis() + in.number();
        dealtAfterMillis = in.flag() ? in.number() : NOT_DEALT;
        for (int left = in.integer(); left > 0; left--) {
            long id = in.number();
            cursors.put(id, Cursor.read(state, id, in));
        }
    }

    /** Gives an event its features by name, without the absent ones, and without those that include the event itself. */
    public void ask(Row asking, Plan plan, Map<String, Object> values) {
        keepOnly(plan);
        for (Feature feature : plan.features) {
            Cursor cursor = cursors.get(feature.cursorId());
            if (cursor == null) {
                cursors.put(feature.cursorId(), Cursor.build(state, feature, history, asking.timeMillis()));
            } else {
                cursor.slideTo(asking.timeMillis(), feature, history);
            }
        }
        read(asking, plan.withoutSelf, values);
    }

    /** Gives the rest, once the event has asked and has then been added. */
    public void askWithSelf(Row asking, Plan plan, Map<String, Object> values) {
        read(asking, plan.withSelf, values);
    }

    /** Gives an event that is not yet added all its features over a few rows, oldest first. It keeps no cursor. */
    public void askOver(List<Row> rows, Row asking, Plan plan, Map<String, Object> values) {
        Consumer<Plan.Named> answer = named -> {
            Feature feature = named.feature();
            Cells cells = Cells.passing(state);
            long endMillis = asking.timeMillis() - feature.delayMillis();
            for (Row row : rows) {
                if (row.timeMillis() <= endMillis && row.timeMillis() > endMillis - feature.withinMillis()) {
                    feature.add(cells, row);
                }
            }
            if (feature.includesSelf()) {
                feature.add(cells, asking);
            }
            values.compute(named.name(), (unused, none) -> feature.valueFor(cells, asking));
        };
        plan.withoutSelf.forEach(answer);
        plan.withSelf.forEach(answer);
    }

    /** Adds a row at its own time, and returns a chunk near it. It builds no cursor, as it asks for no value. */
    public long add(Row row, Plan plan, long newSpanMillis) {
        keepOnly(plan);
        spanMillis = newSpanMillis;
        long chunkId = history.add(row);
        cursors.forEach((id, cursor) -> cursor.add(requireNonNull(plan.withCursor(id)), row, chunkId));
        return chunkId;
    }

    /** Adds rows, which are in order, from before every cursor's window. */
    public void addOlder(List<Row> rows, long newSpanMillis) {
        spanMillis = newSpanMillis;
        long lastMillis = rows.get(rows.size() - 1).timeMillis();
        if (history.hasRowBefore(lastMillis)) {
            // They are past the span, and were left here by a history that has since expired whole.
            removeUpTo(lastMillis - 1);
        }
        history.addOlder(rows);
    }

    /** Takes a row out and returns it, unless it has expired. */
    public @Nullable Row remove(long timeMillis, long nearChunkId, Predicate<Row> wanted, Plan plan) {
        Row row = history.replace(timeMillis, nearChunkId, wanted, unused -> List.of());
        if (row != null) {
            tellCursors(plan, (cursor, feature) -> cursor.withdraw(feature, row));
        }
        return row;
    }

    /** Puts {@link Row#erased} in a row's place and returns that, unless it has expired. */
    public @Nullable Row strip(long timeMillis, long nearChunkId, Predicate<Row> wanted, Plan plan) {
        Row row = history.replace(timeMillis, nearChunkId, wanted, old -> List.of(old.erased()));
        if (row == null) {
            return null;
        }
        Row erased = row.erased();
        tellCursors(plan, (cursor, feature) -> cursor.replace(feature, row, erased));
        return erased;
    }

    /** See {@link History#rowsBack}. */
    public Iterator<Row> rowsBack(long upToMillis, long afterMillis) {
        return history.rowsBack(upToMillis, afterMillis);
    }

    public long spanMillis() {
        return spanMillis;
    }

    /** Each later row also has a copy that its merchant's features read. This is forgotten with the last row. */
    public long dealtAfterMillis() {
        return dealtAfterMillis;
    }

    public void markDealtAfter(long timeMillis) {
        dealtAfterMillis = timeMillis;
    }

    public void expire(long nowMillis) {
        removeUpTo(nowMillis - spanMillis - GRACE.toMillis());
        timerMillis = NO_TIMER;
    }

    /** Ends the use of this instance. */
    public void save(long nowMillis) {
        if (history.isInHead(MAX_ROWS_WITHOUT_CURSORS)) {
            cursors.values().forEach(Cursor::drop);
            cursors.clear();
        }
        if (history.newest() == null) {
            setTimer(NO_TIMER);
            head.set(null);
            return;
        }
        setTimer(Math.min(timerMillis, Math.max(nowMillis, usualTimerMillis())));
        Encoder out = new Encoder(head.size() + USUAL_GROWTH_BYTES);
        history.write(out);
        out.number(spanMillis).number(timerMillis - usualTimerMillis()).flag(dealtAfterMillis != NOT_DEALT);
        if (dealtAfterMillis != NOT_DEALT) {
            out.number(dealtAfterMillis);
        }
        out.number(cursors.size());
        cursors.forEach((id, cursor) -> cursor.write(out.number(id)));
        head.set(out.done());
    }

    /** When a row of this time will be gone, if the span stays as it is. */
    public long freedByMillis(long rowMillis) {
        return rowMillis + spanMillis + GRACE.toMillis() + EXPIRY_STEP.toMillis();
    }

    private long usualTimerMillis() {
        return freedByMillis(history.oldestMillis());
    }

    private void setTimer(long dueMillis) {
        if (dueMillis != timerMillis && timerMillis != NO_TIMER) {
            state.cancelWake(series.timer(), timerMillis);
        }
        if (dueMillis != timerMillis && dueMillis != NO_TIMER) {
            state.wakeAt(series.timer(), dueMillis);
        }
        timerMillis = dueMillis;
    }

    private void removeUpTo(long timeMillis) {
        history.removeUpTo(timeMillis);
        cursors.values().removeIf(cursor -> dropIf(cursor.needsRowsUpTo(timeMillis), cursor));
    }

    /** One that cannot follow the change is dropped, and built again when it is next asked. */
    private void tellCursors(Plan plan, BiPredicate<Cursor, Feature> follows) {
        keepOnly(plan);
        cursors.entrySet()
                .removeIf(entry -> dropIf(
                        !follows.test(entry.getValue(), requireNonNull(plan.withCursor(entry.getKey()))),
                        entry.getValue()));
    }

    private void keepOnly(Plan plan) {
        if (!cursors.isEmpty()) {
            cursors.entrySet().removeIf(entry -> dropIf(plan.withCursor(entry.getKey()) == null, entry.getValue()));
        }
    }

    private void read(Row row, List<Plan.Named> features, Map<String, Object> values) {
        for (Plan.Named named : features) {
            Feature feature = named.feature();
            Object value = requireNonNull(cursors.get(feature.cursorId())).valueFor(feature, row);
            if (value != null) {
                values.put(named.name(), value);
            }
        }
    }

    private static boolean dropIf(boolean drop, Cursor cursor) {
        if (drop) {
            cursor.drop();
        }
        return drop;
    }
}
