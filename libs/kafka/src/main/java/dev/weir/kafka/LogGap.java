package dev.weir.kafka;

import dev.weir.model.log.DeadLetter;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** A reader's place is no longer in the log, which has expired or was cut short, so it goes on from another offset. */
public record LogGap(TopicPartition partition, long wantedOffset, long resumedOffset) {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** Hears of a gap before the reader moves. If it throws, the reader stays where it was. */
    public interface Listener {
        void found(LogGap gap);
    }

    /** Polls, and resumes from the oldest record where Kafka's own reset would, but not in silence. */
    public static <K, V> ConsumerRecords<K, V> poll(Consumer<K, V> consumer, Duration wait, Listener listener) {
        try {
            return consumer.poll(wait);
        } catch (InvalidOffsetException e) {
            Map<TopicPartition, Long> lost =
                    e instanceof OffsetOutOfRangeException range ? range.offsetOutOfRangePartitions() : Map.of();
            consumer.beginningOffsets(e.partitions(), TIMEOUT).forEach((partition, oldest) -> {
                // A group without an offset is new, or was idle for so long that Kafka forgot it.
                long wanted = lost.getOrDefault(partition, 0L);
                if (wanted != oldest) {
                    listener.found(new LogGap(partition, wanted, oldest));
                }
                consumer.seek(partition, oldest);
            });
            return ConsumerRecords.empty();
        }
    }

    public DeadLetter letter(String reader) {
        String cause = resumedOffset > wantedOffset
                ? "the %d records from here on are gone from Kafka, and are not known to have been read"
                        .formatted(resumedOffset - wantedOffset)
                : "Kafka's log ends before this offset, so reading goes on from " + resumedOffset;
        return new DeadLetter(partition.topic(), partition.partition(), wantedOffset, reader, cause);
    }
}
