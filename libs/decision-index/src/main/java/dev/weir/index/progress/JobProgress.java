package dev.weir.index.progress;

import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import dev.weir.kit.Blocking;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.JobOutput;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/** How far the job has come, by the word of each of its parallel parts, which the decider passes on. */
@Singleton
public final class JobProgress {
    private static final String SUBTASKS = "subtasks";

    private static final long TOLERATED_LAG_MILLIS = 5_000;
    private static final Duration POLL = Duration.ofMillis(5);

    private final RedisStore redis;
    private final Publisher publisher;

    JobProgress(RedisStore redis, Publisher publisher) {
        this.redis = redis;
        this.publisher = publisher;
    }

    public CompletableFuture<?> record(JobOutput.Progress progress) {
        return redis.send(
                "HSET", RedisKeys.PROGRESS, SUBTASKS, progress.subtasks(), progress.subtask(), progress.timeMillis());
    }

    /** Fails, while decisions are far behind the log, with a 503 that ends in the consequence. */
    public CompletableFuture<Void> requireCurrent(String consequence) {
        return lagMillis().thenAccept(lag -> {
            if (!isTolerated(lag)) {
                String state = lag.isEmpty() ? "have not begun" : "are %d ms behind".formatted(lag.getAsLong());
                throw ProblemException.unavailable("job_behind", "decisions %s, so %s".formatted(state, consequence));
            }
        });
    }

    /** Blocks until the job has handled the log up to this time, and returns false if that takes too long. */
    public boolean awaitHandled(long logMillis, Duration patience) {
        long deadlineNanos = System.nanoTime() + patience.toNanos();
        while (Blocking.await(timeMillis()) < logMillis - JobOutput.Progress.STEP_MILLIS) {
            if (System.nanoTime() - deadlineNanos > 0) {
                return false;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return true;
    }

    /** How far decisions are behind the latest time that this service has seen in the log. Empty until the job reports. */
    public CompletableFuture<OptionalLong> lagMillis() {
        long logMillis = publisher.logTimeMillis();
        return timeMillis()
                .thenApply(jobMillis ->
                        jobMillis == 0 ? OptionalLong.empty() : OptionalLong.of(Math.max(0, logMillis - jobMillis)));
    }

    public static boolean isTolerated(OptionalLong lagMillis) {
        return lagMillis.orElse(Long.MAX_VALUE) <= TOLERATED_LAG_MILLIS;
    }

    /** The time up to which every part has handled its input, or 0 until all have reported. */
    private CompletableFuture<Long> timeMillis() {
        return redis.send("HGETALL", RedisKeys.PROGRESS).thenApply(reply -> {
            Map<String, Reply> fields = reply.pairs();
            return LongStream.range(0, number(fields, SUBTASKS))
                    .map(subtask -> number(fields, String.valueOf(subtask)))
                    .min()
                    .orElse(0);
        });
    }

    private static long number(Map<String, Reply> fields, String name) {
        Reply value = fields.get(name);
        return value == null ? 0 : value.number();
    }
}
