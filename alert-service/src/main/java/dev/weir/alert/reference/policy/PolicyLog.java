package dev.weir.alert.reference.policy;

import static dev.weir.alert.reference.ReferenceLog.PARTITION;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.kafka.LogGap;
import dev.weir.kit.publish.KafkaClients;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.Input;
import dev.weir.model.log.JoinSettings;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;

/**
 * The policies and the settings, from Kafka alone, so that verdicts need no other store. It reads the reference topic
 * from its beginning at each start. It keeps every version's offset and the newest texts, and goes back for an older one.
 */
@Singleton
public final class PolicyLog {
    static final int TEXTS_KEPT = 16;

    private static final String CHANNEL = "policies";
    private static final Duration POLL = Duration.ofSeconds(1);

    /** The topic is mostly ticks, so they may gather while nobody waits. */
    private static final Duration REST = Duration.ofMillis(500);

    /** There may be millions of records that begin like this, and they are passed over without being parsed. */
    private static final List<byte[]> BULK = Stream.of("list-entry", "profile")
            .map(kind -> ("{\"" + Wire.KIND + "\":\"" + kind).getBytes(UTF_8))
            .toList();

    private final LogGap.Listener gaps;

    /** Of version 1, of version 2, and so on. */
    private final List<Long> offsets = new ArrayList<>();

    private final Map<Long, PolicyVersion> texts = new LinkedHashMap<>();
    private @Nullable PolicyVersion live;
    private @Nullable JoinSettings settings;
    private long nextOffset;
    private int waiters;

    /** The version to go back for, or 0. */
    private long wanted;

    @Inject
    PolicyLog(KafkaClients kafka, Publisher publisher) {
        this(publisher.gapsOf(CHANNEL));
        kafka.poll(CHANNEL, this::run);
    }

    PolicyLog(LogGap.Listener gaps) {
        this.gaps = gaps;
    }

    /** Blocks until everything before this offset is read, and returns false if that takes too long. */
    public synchronized boolean awaitRead(long endOffset, Duration patience) {
        return await(() -> nextOffset >= endOffset, patience);
    }

    public synchronized Optional<PolicyVersion> live() {
        return Optional.ofNullable(live);
    }

    public synchronized Optional<JoinSettings> settings() {
        return Optional.ofNullable(settings);
    }

    /** Blocks until the version is read, and is empty if that takes too long. For one thread. */
    public synchronized Optional<PolicyVersion> find(long version, Duration patience) {
        if (version <= offsets.size() && !texts.containsKey(version)) {
            wanted = version;
        }
        await(() -> texts.containsKey(version), patience);
        return Optional.ofNullable(texts.get(version));
    }

    /** Returns once the consumer is woken up. After a failure it is called again, and goes on where it was. */
    void run(Consumer<String, byte[]> consumer) {
        consumer.assign(List.of(PARTITION));
        long position = -1;
        try {
            while (true) {
                long from = firstNeeded();
                if (position != from) {
                    consumer.seek(PARTITION, from);
                    position = from;
                }
                for (ConsumerRecord<String, byte[]> record : LogGap.poll(consumer, POLL, this::beginAgain)) {
                    take(record);
                    position = record.offset() + 1;
                }
                announce(consumer.currentLag(PARTITION).orElse(1) == 0);
            }
        } catch (InterruptedException | InterruptException | WakeupException closing) {
            // The connector is closing the consumer.
        }
    }

    private synchronized long firstNeeded() {
        return wanted > 0 ? offsets.get((int) wanted - 1) : nextOffset;
    }

    private synchronized void take(ConsumerRecord<String, byte[]> record) {
        if (record.offset() >= nextOffset) {
            Input input = read(record);
            if (input instanceof Input.SettingsChanged changed) {
                settings = changed.settings();
            }
            PolicyVersion.after(offsets.size(), input, record.timestamp()).ifPresent(policy -> {
                offsets.add(record.offset());
                live = policy;
                keep(policy);
            });
            nextOffset = record.offset() + 1;
        } else if (wanted > 0 && record.offset() == firstNeeded()) {
            PolicyVersion.after(wanted - 1, read(record), record.timestamp()).ifPresent(this::keep);
            wanted = 0;
        }
    }

    /** What is of no use here counts as a tick. The job dead-letters what is unreadable. */
    private static Input read(ConsumerRecord<String, byte[]> record) {
        byte[] value = record.value();
        try {
            return value == null || BULK.stream().anyMatch(start -> beginsWith(value, start))
                    ? Input.Tick.PLAIN
                    : Wire.readInput(record.topic(), value);
        } catch (UnreadableRecordException e) {
            return Input.Tick.PLAIN;
        }
    }

    private static boolean beginsWith(byte[] value, byte[] start) {
        return value.length >= start.length && Arrays.equals(value, 0, start.length, start, 0, start.length);
    }

    private void keep(PolicyVersion policy) {
        texts.put(policy.version(), policy);
        if (texts.size() > TEXTS_KEPT) {
            texts.remove(texts.keySet().iterator().next());
        }
    }

    /** Kafka has lost the end of the topic, so the versions are counted afresh. */
    private synchronized void beginAgain(LogGap gap) {
        gaps.found(gap);
        offsets.clear();
        texts.clear();
        wanted = 0;
        nextOffset = gap.resumedOffset();
    }

    @SuppressWarnings("WaitNotInLoop") // A rest may end early.
    private synchronized void announce(boolean atTheEnd) throws InterruptedException {
        notifyAll();
        if (atTheEnd && waiters == 0) {
            wait(REST.toMillis());
        }
    }

    private boolean await(BooleanSupplier condition, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        waiters++;
        notifyAll();
        try {
            while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            waiters--;
        }
        return condition.getAsBoolean();
    }
}
