package dev.weir.job.stage.entity.feature;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.KeyState;
import dev.weir.job.runtime.state.Part;
import dev.weir.job.stage.entity.history.History;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.model.feature.FeatureDefinition;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * One key's history, and a cursor for each feature that the policy asks of it. Every event moves every cursor, and a
 * cursor that the policy no longer names is dropped then, so none is ever stale.
 *
 * <p>A timer frees rows a little after they have left history, and all the rest with the last row. No value depends on
 * that timer, since no window is longer than history.
 */
public final class EntityMemory {
    public static final String EXPIRE = "history";

    /** A cursor that falls behind the oldest row must be built again. This spares that to a key that paused briefly. */
    static final Duration GRACE = Duration.ofHours(1);

    /** Rows are freed in batches of this span, and not with a timer each. */
    static final Duration EXPIRY_STEP = Duration.ofMinutes(1);

    private static final int USUAL_GROWTH_BYTES = 256;
    private static final long NO_TIMER = Long.MAX_VALUE;

    private final KeyState state;
    private final Part head;
    private final History history;
    private final Map<Long, Cursor> cursors = new HashMap<>();
    private long historyMillis;
    private long timerMillis = NO_TIMER;

    public EntityMemory(KeyState state, Part head) {
        this.state = state;
        this.head = head;
        byte[] stored = head.get();
        if (stored == null) {
            history = new History(state);
            return;
        }
        Decoder in = new Decoder(stored);
        historyMillis = in.number();
        timerMillis = in.number();
        history = new History(state, in);
        for (int left = in.integer(); left > 0; left--) {
            long id = in.number();
            cursors.put(id, Cursor.read(state, id, in));
        }
    }

    /** Records an event, and returns its features by name, without the absent ones. */
    public Map<String, Object> record(
            Row row, Map<String, FeatureDefinition> definitions, Features features, long newHistoryMillis) {
        Plan plan = features.planOf(definitions);
        keepOnly(plan);
        for (Feature feature : plan.byCursor().values()) {
            cursors.computeIfAbsent(feature.cursorId(), id -> Cursor.build(state, feature, history, row.timeMillis()))
                    .slideTo(row.timeMillis(), feature, history);
        }
        Map<String, Object> values = new HashMap<>();
        read(row, plan.withoutSelf(), values);
        add(row, plan, newHistoryMillis);
        read(row, plan.withSelf(), values);
        return values;
    }

    /** Records an imported event at its own time. It builds no cursor, as it asks for no value. */
    public void recordPast(
            Row row, Map<String, FeatureDefinition> definitions, Features features, long newHistoryMillis) {
        Plan plan = features.planOf(definitions);
        keepOnly(plan);
        add(row, plan, newHistoryMillis);
    }

    public void expire(long nowMillis) {
        long upToMillis = nowMillis - historyMillis - GRACE.toMillis();
        history.removeUpTo(upToMillis);
        timerMillis = NO_TIMER;
        cursors.values().removeIf(cursor -> dropIf(cursor.coversRowsUpTo(upToMillis), cursor));
    }

    /** Ends the use of this instance. */
    public void save(long nowMillis) {
        // Most keys have so few rows that their cursors are smaller to build again than to store.
        if (history.isAllInHead()) {
            cursors.values().forEach(Cursor::clear);
            cursors.clear();
        }
        if (history.newest() == null) {
            head.set(null);
            return;
        }
        long dueMillis =
                Math.max(nowMillis, history.oldestMillis() + historyMillis + GRACE.toMillis() + EXPIRY_STEP.toMillis());
        if (dueMillis < timerMillis) {
            if (timerMillis != NO_TIMER) {
                state.cancelWake(EXPIRE, timerMillis);
            }
            state.wakeAt(EXPIRE, dueMillis);
            timerMillis = dueMillis;
        }
        Encoder out = new Encoder(head.size() + USUAL_GROWTH_BYTES)
                .number(historyMillis)
                .number(timerMillis);
        history.write(out);
        out.number(cursors.size());
        cursors.forEach((id, cursor) -> cursor.write(out.number(id)));
        head.set(out.done());
    }

    private void keepOnly(Plan plan) {
        cursors.entrySet().removeIf(entry -> dropIf(!plan.byCursor().containsKey(entry.getKey()), entry.getValue()));
    }

    private void add(Row row, Plan plan, long newHistoryMillis) {
        historyMillis = newHistoryMillis;
        long chunkId = history.add(row);
        plan.byCursor().forEach((id, feature) -> {
            Cursor cursor = cursors.get(id);
            if (cursor != null) {
                cursor.add(feature, row, chunkId);
            }
        });
    }

    private void read(Row row, Map<String, Feature> byName, Map<String, Object> values) {
        byName.forEach((name, feature) -> {
            Cursor cursor = cursors.get(feature.cursorId());
            Object value = cursor == null ? null : cursor.valueFor(feature, row);
            if (value != null) {
                values.put(name, value);
            }
        });
    }

    private static boolean dropIf(boolean drop, Cursor cursor) {
        if (drop) {
            cursor.clear();
        }
        return drop;
    }
}
