package dev.weir.job.feature;

import dev.weir.job.history.History;
import dev.weir.job.history.Row;
import dev.weir.job.state.Decoder;
import dev.weir.job.state.Encoder;
import dev.weir.job.state.KeyState;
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
    public static final String NAME = "history";

    /** A cursor that falls behind the oldest row must be built again. This spares that to a key that paused briefly. */
    static final Duration GRACE = Duration.ofHours(1);

    /** Rows are freed in batches of this span, and not with a timer each. */
    static final Duration EXPIRY_STEP = Duration.ofMinutes(1);

    private static final long NO_TIMER = Long.MAX_VALUE;

    private final KeyState state;
    private final History history;
    private final Map<Long, Cursor> cursors = new HashMap<>();
    private long historyMillis;
    private long timerMillis = NO_TIMER;

    public EntityMemory(KeyState state) {
        this.state = state;
        byte[] stored = state.get(NAME);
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
        Map<Long, Feature> wanted = keepOnly(definitions, features);
        for (Feature feature : wanted.values()) {
            cursors.computeIfAbsent(feature.cursorId(), id -> Cursor.build(state, feature, history, row.timeMillis()))
                    .slideTo(row.timeMillis(), feature, history);
        }
        Map<String, Object> values = new HashMap<>();
        read(row, false, definitions, features, values);
        add(row, wanted, newHistoryMillis);
        read(row, true, definitions, features, values);
        return values;
    }

    /** Records an imported event at its own time. It builds no cursor, as it asks for no value. */
    public void recordPast(
            Row row, Map<String, FeatureDefinition> definitions, Features features, long newHistoryMillis) {
        add(row, keepOnly(definitions, features), newHistoryMillis);
    }

    public void expire(long nowMillis) {
        long upToMillis = nowMillis - historyMillis - GRACE.toMillis();
        history.removeUpTo(upToMillis);
        timerMillis = NO_TIMER;
        cursors.values().removeIf(cursor -> dropIf(cursor.coversRowsUpTo(upToMillis), cursor));
    }

    /** Ends the use of this instance. */
    public void save(long nowMillis) {
        if (history.newest() == null) {
            cursors.values().forEach(Cursor::clear);
            state.remove(NAME);
            return;
        }
        long dueMillis =
                Math.max(nowMillis, history.oldestMillis() + historyMillis + GRACE.toMillis() + EXPIRY_STEP.toMillis());
        if (dueMillis < timerMillis) {
            if (timerMillis != NO_TIMER) {
                state.cancelWake(NAME, timerMillis);
            }
            state.wakeAt(NAME, dueMillis);
            timerMillis = dueMillis;
        }
        Encoder out = new Encoder().number(historyMillis).number(timerMillis);
        history.write(out);
        out.number(cursors.size());
        cursors.forEach((id, cursor) -> cursor.write(out.number(id)));
        state.put(NAME, out.done());
    }

    private Map<Long, Feature> keepOnly(Map<String, FeatureDefinition> definitions, Features features) {
        Map<Long, Feature> wanted = new HashMap<>();
        for (FeatureDefinition definition : definitions.values()) {
            Feature feature = features.of(definition);
            wanted.put(feature.cursorId(), feature);
        }
        cursors.entrySet().removeIf(entry -> dropIf(!wanted.containsKey(entry.getKey()), entry.getValue()));
        return wanted;
    }

    private void add(Row row, Map<Long, Feature> wanted, long newHistoryMillis) {
        historyMillis = newHistoryMillis;
        long chunkId = history.add(row);
        wanted.forEach((id, feature) -> {
            Cursor cursor = cursors.get(id);
            if (cursor != null) {
                cursor.add(feature, row, chunkId);
            }
        });
    }

    private void read(
            Row row,
            boolean self,
            Map<String, FeatureDefinition> definitions,
            Features features,
            Map<String, Object> values) {
        definitions.forEach((name, definition) -> {
            if (definition.self() == self) {
                Feature feature = features.of(definition);
                Cursor cursor = cursors.get(feature.cursorId());
                Object value = cursor == null ? null : cursor.valueFor(feature, row);
                if (value != null) {
                    values.put(name, value);
                }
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
