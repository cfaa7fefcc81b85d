package dev.weir.kit.keys;

import dev.weir.kafka.LogGap;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jboss.logging.Logger;

/** Reads the keys topic into a table, from its beginning and for as long as the service runs. */
final class KeyFollower implements AutoCloseable {
    /** A change ends the wait at once. Keys seldom change, and each empty fetch costs an idle stack. */
    static final Map<String, String> SETTINGS = Map.of(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "5000");

    private static final Logger LOG = Logger.getLogger(KeyFollower.class);
    private static final TopicPartition PARTITION = new TopicPartition(Topic.KEYS.topicName(), 0);
    private static final Duration POLL = Duration.ofSeconds(1);

    private final Consumer<String, byte[]> consumer;
    private final KeyTable table;
    private final Publisher publisher;
    private long nextOffset;

    KeyFollower(Consumer<String, byte[]> consumer, KeyTable table, Publisher publisher) {
        this.consumer = consumer;
        this.table = table;
        this.publisher = publisher;
    }

    /** Returns the offset of the last record that was there at the start, or -1. */
    long start() {
        consumer.assign(List.of(PARTITION));
        consumer.seekToEnd(List.of(PARTITION));
        long end = consumer.position(PARTITION);
        consumer.seekToBeginning(List.of(PARTITION));
        Thread thread = new Thread(this::follow, "weir-keys");
        thread.setDaemon(true);
        thread.start();
        return end - 1;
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

    private void follow() {
        try (consumer) {
            while (true) {
                try {
                    LogGap.poll(consumer, POLL, publisher.gapsOf("keys")).forEach(this::apply);
                } catch (WakeupException e) {
                    return;
                } catch (KafkaException e) {
                    LOG.warnf("The keys topic cannot be read, so changes to keys wait: %s", e);
                    Thread.sleep(POLL.toMillis());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If the dead letter is lost, the next start writes it again.
    private synchronized void apply(ConsumerRecord<String, byte[]> record) {
        try {
            table.apply(Wire.read(record.value(), KeyRecord.class), record.timestamp());
        } catch (UnreadableRecordException e) {
            publisher.deadLetter(record, "keys", String.valueOf(e.getMessage()));
        }
        nextOffset = record.offset() + 1;
        notifyAll();
    }

    @Override
    public void close() {
        consumer.wakeup();
    }
}
