package dev.weir.alert.subject;

import dev.weir.alert.log.TopicScan;
import dev.weir.ledger.index.Place;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Input;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads {@link Topic#LABELS}, which has its payments whole and can outlast the ledger's copy of them. Every method blocks. */
@Singleton
public final class LabelLog {
    private final TopicScan scan;

    /** A record, with what it takes to remove it. */
    public record Entry<T>(String key, long timeMillis, Place event, T input) {}

    LabelLog(TopicScan scan) {
        this.scan = scan;
    }

    /** The labels from before a time that tell something of a person. */
    public void personalLabels(long beforeMillis, Consumer<Entry<Input.Labelled>> out) {
        read(beforeMillis, "label.", (record, input) -> {
            if (input instanceof Input.Labelled label
                    && !label.event().equals(label.event().erased())) {
                out.accept(entry(record, label.event().key(), label.time(), label));
            }
        });
    }

    public void erasures(long beforeMillis, Consumer<Entry<Input.EventErased>> out) {
        read(beforeMillis, "event-erased.", (record, input) -> {
            if (input instanceof Input.EventErased erased) {
                out.accept(entry(record, erased.key(), erased.time(), erased));
            }
        });
    }

    private void read(long beforeMillis, String kind, BiConsumer<ConsumerRecord<String, byte[]>, Input> out) {
        Predicate<byte @Nullable []> isOfKind = Wire.kindBegins(kind);
        scan.before(beforeMillis, Topic.LABELS, record -> {
            if (isOfKind.test(record.value())) {
                out.accept(record, inputOf(record));
            }
        });
    }

    /** The job reports an unreadable record. */
    private static Input inputOf(ConsumerRecord<String, byte[]> record) {
        try {
            return Wire.readInput(record.value());
        } catch (UnreadableRecordException e) {
            return Input.Tick.PLAIN;
        }
    }

    private static <T> Entry<T> entry(ConsumerRecord<String, byte[]> record, EventKey key, Instant time, T input) {
        return new Entry<>(record.key(), record.timestamp(), Place.of(key, time), input);
    }
}
