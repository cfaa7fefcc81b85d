package dev.weir.alert.webhook.outbox;

import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** How long a delivery waits after a failure, and when it is given up. */
public final class Backoff {
    /** The first failure after this age is the last. */
    public static final Duration LIFETIME = Duration.ofDays(3);

    private static final List<Duration> STEPS = List.of(
            Duration.ofSeconds(4),
            Duration.ofSeconds(15),
            Duration.ofMinutes(1),
            Duration.ofMinutes(5),
            Duration.ofMinutes(15),
            Duration.ofMinutes(30),
            Duration.ofHours(1),
            Duration.ofHours(2),
            Duration.ofHours(4));

    private static final double JITTER = 0.25;

    private final RandomGenerator random;

    public Backoff(RandomGenerator random) {
        this.random = random;
    }

    public Duration after(int failures) {
        Duration step = STEPS.get(Math.min(failures, STEPS.size()) - 1);
        return Duration.ofMillis(Math.round(step.toMillis() * random.nextDouble(1 - JITTER, 1 + JITTER)));
    }
}
