package dev.weir.fingerprint.guard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.Optional;

/**
 * A token bucket for each key, which holds one period's allowance. Memory is bounded: the cache keeps the busiest keys,
 * which are the ones to limit, and a key that it drops starts afresh.
 */
final class RateLimit {
    static final int MAX_KEYS = 50_000;

    private final Bandwidth allowance;
    private final TimeMeter time;
    private final Cache<String, Bucket> buckets;

    RateLimit(String setting, long perPeriod, Duration period, TimeMeter time) {
        if (perPeriod < 1) {
            throw new IllegalArgumentException(setting + " must be at least 1");
        }
        this.allowance = Bandwidth.builder()
                .capacity(perPeriod)
                .refillGreedy(perPeriod, period)
                .build();
        this.time = time;
        this.buckets = Caffeine.newBuilder()
                .maximumSize(MAX_KEYS)
                .expireAfterAccess(period)
                .ticker(time::currentTimeNanos)
                .executor(Runnable::run)
                .build();
    }

    /** Takes this much of the allowance, or says how long the key has to wait. */
    Optional<Duration> take(String key, long amount) {
        ConsumptionProbe probe = buckets.get(key, unused -> newBucket()).tryConsumeAndReturnRemaining(amount);
        return probe.isConsumed() ? Optional.empty() : Optional.of(Duration.ofNanos(probe.getNanosToWaitForRefill()));
    }

    long keys() {
        return buckets.estimatedSize();
    }

    private Bucket newBucket() {
        return Bucket.builder()
                .addLimit(allowance)
                .withCustomTimePrecision(time)
                .build();
    }
}
