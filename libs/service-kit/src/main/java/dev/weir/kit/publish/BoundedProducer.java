package dev.weir.kit.publish;

import dev.weir.kit.http.ProblemException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.RetriableException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Hands records to the producer on another thread, because the producer blocks while the broker is down. */
final class BoundedProducer {
    static final long MAX_IN_FLIGHT_BYTES = 32 << 20;

    private static final Logger LOG = Logger.getLogger(BoundedProducer.class);

    private final Producer<String, byte[]> producer;
    private final Executor thread;
    private final int maxInFlight;
    private final AtomicInteger inFlight = new AtomicInteger();
    private final AtomicLong inFlightBytes = new AtomicLong();

    BoundedProducer(Producer<String, byte[]> producer, Executor thread, int maxInFlight) {
        this.producer = producer;
        this.thread = thread;
        this.maxInFlight = maxInFlight;
    }

    static ProblemException unavailable() {
        return ProblemException.unavailable(
                "kafka_unavailable", "Kafka did not confirm the write; it may have landed, so retry it unchanged");
    }

    /** Reports when all the records are acknowledged, or fails the write. Once it has failed, no more are sent. */
    void send(
            List<ProducerRecord<String, byte[]>> records,
            CompletableFuture<?> write,
            Consumer<List<Appended>> acknowledged) {
        long bytes = records.stream()
                .mapToLong(record -> record.value() == null ? 0 : record.value().length)
                .sum();
        Batch batch = new Batch(records, bytes, write, acknowledged);
        int recordsNow = inFlight.addAndGet(records.size());
        long bytesNow = inFlightBytes.addAndGet(bytes);
        if (recordsNow > maxInFlight || bytesNow > MAX_IN_FLIGHT_BYTES) {
            batch.release();
            write.completeExceptionally(
                    ProblemException.tooMany("overloaded", "too many writes are waiting for Kafka"));
            return;
        }
        thread.execute(batch);
    }

    int inFlight() {
        return inFlight.get();
    }

    /** It counts against the cap until the producer has let go of it, which may be after its caller has. */
    private final class Batch implements Runnable {
        private final List<ProducerRecord<String, byte[]>> records;
        private final long bytes;
        private final CompletableFuture<?> write;
        private final Consumer<List<Appended>> acknowledged;
        private final Appended[] places;
        private final AtomicInteger unsettled;
        private volatile boolean failed;

        Batch(
                List<ProducerRecord<String, byte[]>> records,
                long bytes,
                CompletableFuture<?> write,
                Consumer<List<Appended>> acknowledged) {
            this.records = records;
            this.bytes = bytes;
            this.write = write;
            this.acknowledged = acknowledged;
            this.places = new Appended[records.size()];
            this.unsettled = new AtomicInteger(records.size());
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of every failure.
        public void run() {
            for (int i = 0; i < places.length; i++) {
                int index = i;
                if (write.isDone()) {
                    settle(index, null);
                    continue;
                }
                try {
                    producer.send(records.get(i), (place, failure) -> {
                        report(failure);
                        settle(index, failure == null ? place : null);
                    });
                } catch (RuntimeException e) {
                    report(e);
                    settle(index, null);
                }
            }
        }

        /** An outage is logged once, by the ticker, and not for each record. */
        private void report(@Nullable Exception failure) {
            if (failure != null && !(failure instanceof RetriableException) && !failed) {
                LOG.errorf("Kafka refused a write to %s: %s", records.get(0).topic(), failure);
            }
        }

        private void settle(int index, @Nullable RecordMetadata place) {
            if (place == null) {
                failed = true;
                write.completeExceptionally(unavailable());
            } else {
                places[index] = new Appended(place.timestamp(), place.partition(), place.offset());
            }
            if (unsettled.decrementAndGet() == 0) {
                release();
                if (!failed) {
                    acknowledged.accept(Arrays.asList(places));
                }
            }
        }

        private void release() {
            inFlight.addAndGet(-places.length);
            inFlightBytes.addAndGet(-bytes);
        }
    }
}
