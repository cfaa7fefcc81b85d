package dev.weir.kit.publish;

import dev.weir.kit.ticks.Ticker;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Up while every input partition takes writes. The ticks find that out anyway. */
@Readiness
@Singleton
class KafkaHealth implements HealthCheck {
    private final Ticker ticker;

    KafkaHealth(KafkaLink link) {
        this.ticker = link.ticker();
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("kafka")
                .status(!ticker.isFailing())
                .withData("lastTickAgeMs", ticker.sinceLastRound().toMillis())
                .withData("clockStepBackMs", ticker.stepBackMillis())
                .build();
    }
}
