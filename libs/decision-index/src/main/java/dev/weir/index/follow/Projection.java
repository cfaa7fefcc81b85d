package dev.weir.index.follow;

import dev.weir.index.redis.Commands;
import dev.weir.model.log.UnreadableRecordException;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Turns the records of a {@link Follower} into Redis commands. It is called on the follower's thread. */
public interface Projection<T> {
    /** Null for a record that is none of this projection's business. */
    @Nullable
    T read(ConsumerRecord<String, byte[]> record) throws UnreadableRecordException;

    /**
     * Adds the commands for a batch, which take effect together or not at all. It may be called again for the same
     * records, so it keeps no state of its own. It may read the keys that only this follower writes: if they change
     * before the commands run, the commands are dropped. It does not see its own commands in those reads.
     *
     * @throws IndexUnavailableException to be called again later; any other failure dead-letters the record at fault
     */
    void apply(List<Located<T>> batch, Commands out);

    /** How long to let records gather between batches, unless a caller awaits one. */
    default Duration pace() {
        return Duration.ZERO;
    }
}
