package dev.weir.ingest.pipeline;

import dev.weir.index.progress.JobProgress;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.publish.Publisher;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** How far the job, as the alert service has heard of it, is behind the log. */
@Singleton
public class JobLag {
    static final Duration TOLERATED = Duration.ofSeconds(5);

    private final JobProgress progress;
    private final Publisher publisher;

    JobLag(JobProgress progress, Publisher publisher) {
        this.progress = progress;
        this.publisher = publisher;
    }

    /** Empty until the job has reported. */
    CompletableFuture<OptionalLong> millis() {
        long logMillis = publisher.logTimeMillis();
        return progress.timeMillis()
                .thenApply(jobMillis ->
                        jobMillis == 0 ? OptionalLong.empty() : OptionalLong.of(Math.max(0, logMillis - jobMillis)));
    }

    /** Fails with a 503 that ends in the consequence. */
    public CompletableFuture<Void> requireCurrent(String consequence) {
        return millis().thenAccept(lag -> {
            if (!isTolerated(lag)) {
                String state = lag.isEmpty() ? "have not begun" : "are %d ms behind".formatted(lag.getAsLong());
                throw ProblemException.unavailable("job_behind", "decisions %s, so %s".formatted(state, consequence));
            }
        });
    }

    static boolean isTolerated(OptionalLong lagMillis) {
        return lagMillis.orElse(Long.MAX_VALUE) <= TOLERATED.toMillis();
    }
}
