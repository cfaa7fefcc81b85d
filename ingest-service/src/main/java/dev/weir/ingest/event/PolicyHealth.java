package dev.weir.ingest.event;

import dev.weir.index.recent.RecentEvents;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/**
 * Down until the log has a policy, without which an event would never be decided. A decider starts only after that, so
 * any trace of one will do, in Redis or in Kafka. A policy is never taken out of the log.
 */
@Readiness
@Singleton
class PolicyHealth implements HealthCheck {
    private final RecentEvents recent;
    private final LedgerReader ledger;
    private volatile boolean hasPolicy;

    PolicyHealth(RecentEvents recent, LedgerReader ledger) {
        this.recent = recent;
        this.ledger = ledger;
    }

    @Override
    public HealthCheckResponse call() {
        if (!hasPolicy && (ledger.sawDecisions() || recent.hasDecider().join())) {
            hasPolicy = true;
        }
        return HealthCheckResponse.named("policy").status(hasPolicy).build();
    }
}
