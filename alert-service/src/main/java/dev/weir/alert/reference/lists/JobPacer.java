package dev.weir.alert.reference.lists;

import dev.weir.alert.index.Pause;
import dev.weir.index.progress.JobProgress;
import dev.weir.index.redis.RedisStore;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.log.JobOutput;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Holds bulk writes back to the job's speed, because payments queue behind whatever the job has yet to read. */
@Singleton
final class JobPacer {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final long TOLERATED_LAG_MILLIS = 2_000;

    private final JobProgress progress;

    JobPacer(JobProgress progress) {
        this.progress = progress;
    }

    /** Refuses to add to a backlog. */
    void before(long nowMillis) {
        if (!reaches(nowMillis - TOLERATED_LAG_MILLIS)) {
            throw ProblemException.unavailable(
                    "job_behind", "the job is behind, so nothing was written; send it again");
        }
    }

    /** The write has succeeded either way. If the job stays behind, the next one is refused. */
    void after(long writtenMillis) {
        reaches(writtenMillis - JobOutput.Progress.STEP_MILLIS);
    }

    private boolean reaches(long timeMillis) {
        return Pause.until(() -> RedisStore.await(progress.timeMillis()) >= timeMillis, PATIENCE);
    }
}
