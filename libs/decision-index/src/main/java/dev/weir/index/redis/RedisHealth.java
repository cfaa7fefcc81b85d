package dev.weir.index.redis;

import dev.weir.kit.Blocking;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.config.MeterFilter;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.Startup;
import io.vertx.core.Vertx;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Tries a write each second, which Redis refuses while it is full, read-only or out of disk. A Redis that would evict
 * keys counts as down, and stops the start, because it would take one of two keys that belong together. A service
 * that does its main work without Redis stays ready, and only names the cause.
 */
@Startup(Interceptor.Priority.APPLICATION)
@Readiness
@Default
@ApplicationScoped
public class RedisHealth implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(RedisHealth.class);
    private static final long PROBE_MILLIS = 1_000;
    private static final String NO_EVICTION = "noeviction";

    private final RedisStore redis;
    private final boolean optional;
    private final long timer;
    private volatile @Nullable String problem;

    @SuppressWarnings("FutureReturnValueIgnored") // A probe notes its own failure.
    RedisHealth(
            RedisStore redis,
            Vertx vertx,
            MeterRegistry metrics,
            @ConfigProperty(name = "stores.optional", defaultValue = "false") boolean optional) {
        this.redis = redis;
        this.optional = optional;
        try {
            Blocking.await(probe());
        } catch (IndexUnavailableException e) {
            // Redis may start later than this service.
        }
        timer = vertx.setPeriodic(PROBE_MILLIS, fired -> probe());
        Gauge.builder("weir.redis.up", () -> isUp() ? 1 : 0)
                .description("1 while Redis takes writes; 0 while it is away, full, read-only or set to evict keys")
                .register(metrics);
    }

    /** The pool registers its meters again whenever it has run out of connections, with a warning. */
    @Produces
    @Singleton
    static MeterFilter withoutPoolMeters() {
        return MeterFilter.deny(meter -> "redis".equals(meter.getTag("clientType")));
    }

    /** As of the latest probe. */
    public boolean isUp() {
        return problem == null;
    }

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder reply = HealthCheckResponse.named("redis");
        String cause = problem;
        return (cause == null ? reply.up() : reply.status(optional).withData("cause", cause)).build();
    }

    void stop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event, Vertx vertx) {
        vertx.cancelTimer(timer);
    }

    /** Managed servers refuse CONFIG, but INFO names the policy too. */
    private CompletableFuture<?> probe() {
        return redis.send("INFO", "memory")
                .thenAccept(RedisHealth::requireNoEviction)
                .thenCompose(checked -> redis.send("SET", RedisKeys.PROBE, 1, "PX", PROBE_MILLIS))
                .whenComplete((written, failure) -> note(
                        failure == null
                                ? null
                                : Objects.requireNonNullElse(failure.getCause(), failure)
                                        .getMessage()));
    }

    private static void requireNoEviction(Reply memory) {
        String policy = memory.info("maxmemory_policy").orElse(NO_EVICTION);
        if (!policy.equals(NO_EVICTION)) {
            throw new IllegalStateException("Redis would evict decisions: change its maxmemory-policy from %s to %s"
                    .formatted(policy, NO_EVICTION));
        }
    }

    private void note(@Nullable String found) {
        if (found != null && !found.equals(problem)) {
            LOG.warn(found);
        } else if (found == null && problem != null) {
            LOG.info("Redis takes writes again");
        }
        problem = found;
    }
}
