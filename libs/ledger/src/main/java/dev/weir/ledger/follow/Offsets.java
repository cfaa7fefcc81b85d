package dev.weir.ledger.follow;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jdbi.v3.core.Handle;

/**
 * How far a follower has come, as the ledger holds it.
 *
 * @param next for each partition, the offset of the first record that is not applied yet
 * @param unfilled for each partition that is still being filled, the offset below which records are missing
 */
public record Offsets(Map<TopicPartition, Long> next, Map<TopicPartition, Long> unfilled) {
    static final Offsets NONE = new Offsets(Map.of(), Map.of());

    public static Offsets load(Handle sql, String follower) {
        Offsets offsets = new Offsets(new HashMap<>(), new HashMap<>());
        sql.select("SELECT topic, part, next_offset, unfilled_below FROM offsets WHERE follower = ?", follower)
                .reduceResultSet(offsets, (unused, row, context) -> {
                    TopicPartition partition = new TopicPartition(row.getString(1), row.getInt(2));
                    offsets.next.put(partition, row.getLong(3));
                    if (row.getLong(4) > 0) {
                        offsets.unfilled.put(partition, row.getLong(4));
                    }
                    return offsets;
                });
        return offsets;
    }

    public long next(TopicPartition partition) {
        return next.getOrDefault(partition, 0L);
    }

    public boolean hasReached(Map<TopicPartition, Long> wanted) {
        return wanted.entrySet().stream().allMatch(one -> next(one.getKey()) >= one.getValue());
    }

    /** Whether older records may still be missing. */
    public boolean isFilling() {
        return next.isEmpty() || !unfilled.isEmpty();
    }

    Offsets movedTo(Map<TopicPartition, Long> reached) {
        Map<TopicPartition, Long> merged = new HashMap<>(next);
        reached.forEach((partition, offset) -> merged.merge(partition, offset, Math::max));
        return new Offsets(merged, unfilled);
    }

    void store(Handle sql, String follower) {
        next.forEach((partition, offset) -> sql.execute(
                "INSERT INTO offsets VALUES (?, ?, ?, ?, ?) ON CONFLICT (follower, topic, part) DO UPDATE SET next_offset = excluded.next_offset",
                follower,
                partition.topic(),
                partition.partition(),
                offset,
                unfilled.getOrDefault(partition, 0L)));
    }

    static void filledDownTo(Handle sql, String follower, TopicPartition partition, long offset) {
        sql.execute(
                "UPDATE offsets SET unfilled_below = ? WHERE follower = ? AND topic = ? AND part = ? AND unfilled_below > ?",
                offset,
                follower,
                partition.topic(),
                partition.partition(),
                offset);
    }
}
