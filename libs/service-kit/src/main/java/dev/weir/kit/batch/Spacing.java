package dev.weir.kit.batch;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * The time from one batch of writes to the next. From about 1,400 writes a second it grows, since by then the cores that
 * fewer batches save are worth more than the wait.
 */
record Spacing(Duration least) {
    private static final Duration PER_WRITE = Duration.ofNanos(700_000);
    private static final Duration LONGEST_GROWN = Duration.ofMillis(22);

    /** A least spacing of zero turns it off. */
    Duration after(int writes) {
        Duration grown = Collections.min(List.of(PER_WRITE.multipliedBy(writes), LONGEST_GROWN));
        return least.isZero() ? least : Collections.max(List.of(least, grown));
    }
}
