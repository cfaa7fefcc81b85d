package dev.weir.index.follow;

import static java.util.Objects.requireNonNullElse;

import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.log.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps part of Redis equal to a projection of some topics, on a thread of its own. The offsets are stored with the
 * data in one compare-and-set, so any number of instances may run, and whatever Redis loses is read again.
 */
public final class Follower implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Follower.class);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(200);
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final String name;
    private final List<Topic> topics;
    private final Projection<?> projection;
    private final Followers shared;

    private final Object changed = new Object();

    private volatile boolean closed;
    private volatile FollowerOffsets offsets = FollowerOffsets.NONE;
    private volatile Status status = new Status(false, 0, "starting");
    private int waiters;

    /** The lag is in records. The problem is null while all is well. */
    public record Status(
            boolean caughtUp, long lag, @Nullable String problem) {}

    Follower(String name, List<Topic> topics, Projection<?> projection, Followers shared) {
        this.name = name;
        this.topics = List.copyOf(topics);
        this.projection = projection;
        this.shared = shared;
    }

    public String name() {
        return name;
    }

    public Status status() {
        return status;
    }

    /** Asks Redis itself, so it notices a wipe at once. Call it after a read whose emptiness would mislead. */
    public void requireCaughtUp() {
        if (!RedisStore.await(FollowerOffsets.load(shared.redis(), name)).caughtUp()) {
            throw new IndexUnavailableException("the " + name + " index is being rebuilt from Kafka");
        }
    }

    /** Blocks until the record is applied, or throws {@link IndexUnavailableException} after a few seconds. */
    public void await(Topic topic, int partition, long offset) {
        await(Map.of(new TopicPartition(topic.topicName(), partition), offset + 1));
    }

    /** Likewise for everything before the given offsets. */
    public void await(Map<TopicPartition, Long> ends) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        synchronized (changed) {
            waiters++;
            changed.notifyAll();
            try {
                while (!offsets.hasReached(ends)) {
                    long left = deadline - System.nanoTime();
                    if (left <= 0) {
                        throw new IndexUnavailableException("the " + name + " index is behind");
                    }
                    TimeUnit.NANOSECONDS.timedWait(changed, left);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IndexUnavailableException("the service is stopping");
            } finally {
                waiters--;
            }
        }
    }

    void run(Consumer<String, byte[]> consumer) {
        while (!closed) {
            try {
                FollowerSession<?> session = new FollowerSession<>(name, topics, projection, shared, consumer);
                while (!closed) {
                    step(session);
                }
            } catch (InterruptedException | WakeupException e) {
                return;
            } catch (RuntimeException e) {
                report(e);
                LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            }
        }
    }

    private void step(FollowerSession<?> session) throws InterruptedException {
        try {
            FollowerOffsets reached = session.step();
            long lag = session.lag();
            if (status.problem() != null) {
                LOG.infof("The %s index follows Kafka", name);
            }
            status = new Status(reached.caughtUp(), lag, null);
            synchronized (changed) {
                offsets = reached;
                changed.notifyAll();
                if (lag == 0 && reached.caughtUp()) {
                    rest();
                }
            }
        } catch (IndexUnavailableException e) {
            report(e);
            Thread.sleep(RETRY_PAUSE.toMillis());
        }
    }

    private void rest() throws InterruptedException {
        long until = System.nanoTime() + projection.pace().toNanos();
        while (waiters == 0 && until - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(changed, until - System.nanoTime());
        }
    }

    private void report(RuntimeException failure) {
        String problem =
                requireNonNullElse(failure.getMessage(), failure.getClass().getName());
        if (!closed && !problem.equals(status.problem())) {
            LOG.warnf("The %s index is held up: %s", name, problem);
        }
        status = new Status(false, status.lag(), problem);
    }

    @Override
    public void close() {
        closed = true;
    }
}
