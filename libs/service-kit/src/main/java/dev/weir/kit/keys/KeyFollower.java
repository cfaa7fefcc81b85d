package dev.weir.kit.keys;

import dev.weir.kafka.LogGap;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Reads the keys topic into a table, from its beginning and for as long as the service runs. */
@Singleton
class KeyFollower {
    private static final String CHANNEL = "keys";

    private final KeyTable table = new KeyTable();
    private final Publisher publisher;
    private long nextOffset;

    KeyFollower(Publisher publisher) {
        this.publisher = publisher;
    }

    KeyTable table() {
        return table;
    }

    /** Blocks until the table holds the record at this offset, and returns false if that takes too long. */
    synchronized boolean awaitApplied(long offset, Duration timeout) throws InterruptedException {
        long deadlineNanos = System.nanoTime() + timeout.toNanos();
        while (nextOffset <= offset) {
            long leftMillis =
                    Duration.ofNanos(deadlineNanos - System.nanoTime()).toMillis();
            if (leftMillis <= 0) {
                return false;
            }
            wait(leftMillis);
        }
        return true;
    }

    @Incoming(CHANNEL)
    @SuppressWarnings("FutureReturnValueIgnored") // If the dead letter is lost, the next start writes it again.
    synchronized void apply(ConsumerRecord<String, byte[]> record) {
        if (record.offset() < nextOffset) {
            TopicPartition partition = new TopicPartition(record.topic(), record.partition());
            publisher.gapsOf(CHANNEL).found(new LogGap(partition, nextOffset, record.offset()));
        }
        try {
            table.apply(Wire.read(record.value(), KeyRecord.class), record.timestamp());
        } catch (UnreadableRecordException e) {
            publisher.deadLetter(record, CHANNEL, String.valueOf(e.getMessage()));
        }
        nextOffset = record.offset() + 1;
        notifyAll();
    }
}
