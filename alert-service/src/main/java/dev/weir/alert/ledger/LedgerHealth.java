package dev.weir.alert.ledger;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.weir.alert.role.ConsolePart;
import dev.weir.alert.role.RoleSettings;
import dev.weir.ledger.Database;
import dev.weir.ledger.follow.Follower;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;

/** Down while the database takes no writes, or a follower is held up or far behind. Payments go on meanwhile. */
@Readiness
@Singleton
class LedgerHealth implements HealthCheck, ConsolePart {
    private static final Duration PROBE_STEP = Duration.ofSeconds(2);

    /** It may take hours over the events of an upgraded installation. Answers say that they are partial meanwhile. */
    private static final String MAY_LAG = "imports";

    /** About as many as are written while a read waits. With more, the database is too slow for reads to succeed. */
    private static final long MAX_LAG_RECORDS = 50_000;

    private final boolean used;
    private final Provider<LedgerFollowers> followers;
    private final ScheduledExecutorService prober =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setNameFormat("weir-ledger-probe")
                    .setDaemon(true)
                    .build());
    private volatile @Nullable String probeProblem;

    @SuppressWarnings("FutureReturnValueIgnored") // A probe notes its own failure.
    LedgerHealth(
            RoleSettings settings,
            Provider<Database> database,
            Provider<LedgerFollowers> followers,
            MeterRegistry metrics) {
        this.used = settings.role() != RoleSettings.InstanceRole.DECIDE;
        this.followers = followers;
        if (used) {
            Database ledger = database.get();
            prober.scheduleWithFixedDelay(() -> probe(ledger), 0, PROBE_STEP.toMillis(), TimeUnit.MILLISECONDS);
            Gauge.builder("weir.ledger.up", () -> problem().isEmpty() ? 1 : 0)
                    .description("1 while the ledger takes writes and follows Kafka")
                    .register(metrics);
        }
    }

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder reply = HealthCheckResponse.named("ledger").up();
        if (used) {
            problem().ifPresent(cause -> reply.down().withData("cause", cause));
            for (Follower follower : followers.get().running()) {
                reply.withData(
                        follower.name() + ".lagRecords", follower.status().lag());
                if (follower.status().unfilled() > 0) {
                    reply.withData(
                            follower.name() + ".unfilledRecords",
                            follower.status().unfilled());
                }
            }
        }
        return reply.build();
    }

    private Optional<String> problem() {
        return Optional.ofNullable(probeProblem)
                .or(() -> followers.get().running().stream()
                        .filter(follower -> !follower.name().equals(MAY_LAG)
                                && !follower.status().isWithin(MAX_LAG_RECORDS))
                        .map(follower -> follower.name() + ": "
                                + requireNonNullElse(follower.status().problem(), "catching up"))
                        .findFirst());
    }

    private void probe(Database database) {
        try {
            database.write("probe", sql -> true);
            probeProblem = null;
        } catch (RuntimeException e) {
            probeProblem = String.valueOf(e.getMessage());
        }
    }

    void stop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event) {
        prober.shutdownNow();
    }
}
