package dev.weir.alert.review;

import dev.weir.alert.log.Pause;
import java.time.Duration;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;

/** The breaks that one read takes while readers {@linkplain ReadingPace#isGivingWay give way}. */
final class Breaks implements SqlLogger {
    /** Left alone, a thread keeps its core for milliseconds, and each thread on a payment's path may have to wait for it. */
    private static final Duration LONGEST_STRETCH = Duration.ofNanos(200_000);

    private final ReadingPace pace;
    private final WorkMeter work = new WorkMeter();
    private long stretchBeganNanos = System.nanoTime();

    Breaks(ReadingPace pace) {
        this.pace = pace;
    }

    /** To any thread that is waiting for it, if this one has had it for long. */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler here.
    void offerCore() {
        if (System.nanoTime() - stretchBeganNanos >= LONGEST_STRETCH.toNanos()) {
            if (pace.isGivingWay()) {
                Thread.yield();
            }
            stretchBeganNanos = System.nanoTime();
        }
    }

    @Override
    public void logBeforeExecution(StatementContext statement) {
        Duration rest = pace.afterStep(work.lap());
        if (rest.isZero()) {
            offerCore();
        } else {
            Pause.of(rest);
            stretchBeganNanos = System.nanoTime();
        }
    }
}
