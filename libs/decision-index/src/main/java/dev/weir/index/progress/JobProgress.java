package dev.weir.index.progress;

import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import dev.weir.model.log.JobOutput;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/** How far the job has come, by the word of each of its parallel parts. */
@Singleton
public final class JobProgress {
    private static final String SUBTASKS = "subtasks";

    private final RedisStore redis;

    JobProgress(RedisStore redis) {
        this.redis = redis;
    }

    public CompletableFuture<?> record(JobOutput.Progress progress) {
        return redis.send(
                "HSET", RedisKeys.PROGRESS, SUBTASKS, progress.subtasks(), progress.subtask(), progress.timeMillis());
    }

    /** The time up to which every part has handled its input, or 0 until all have reported. */
    public CompletableFuture<Long> timeMillis() {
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
