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
    private final KafkaLink link;

    KafkaHealth(KafkaLink link) {
        this.link = link;
    }

    @Override
    public HealthCheckResponse call() {
        Ticker ticker = link.ticker();
        return HealthCheckResponse.named("kafka")
                .status(!ticker.isFailing())
                .withData("lastTickAgeMs", ticker.sinceLastRound().toMillis())
                .withData("clockStepBackMs", ticker.stepBackMillis())
                .build();
    }
}
