package dev.weir.job.launch;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Spreads out the copying of a checkpoint. At full speed it takes a whole core for a moment, and payments queue behind it.
 */
final class CopyPace {
    /** That is 100 MB a second. */
    private static final long NANOS_PER_BYTE = 10;

    /** The rest goes at full speed, so no checkpoint takes more than ten seconds longer. */
    private static final long PACED_BYTES = 1_000_000_000;

    /** A pause this long ends a copy. */
    private static final long PAUSE_NANOS = Duration.ofSeconds(2).toNanos();

    private static final long SHORTEST_REST_NANOS = Duration.ofMillis(2).toNanos();

    private long beganNanos;
    private long lastNanos;
    private long copiedBytes;

    void restAfter(int bytes) {
        LockSupport.parkNanos(restNanosAfter(bytes, System.nanoTime()));
    }

    synchronized long restNanosAfter(int bytes, long nowNanos) {
        if (copiedBytes == 0 || nowNanos - lastNanos > PAUSE_NANOS) {
            beganNanos = nowNanos;
            copiedBytes = 0;
        }
        lastNanos = nowNanos;
        copiedBytes += bytes;
        long aheadNanos = copiedBytes * NANOS_PER_BYTE - (nowNanos - beganNanos);
        return copiedBytes > PACED_BYTES || aheadNanos < SHORTEST_REST_NANOS ? 0 : aheadNanos;
    }
}
