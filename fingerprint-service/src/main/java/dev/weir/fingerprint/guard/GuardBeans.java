package dev.weir.fingerprint.guard;

import io.github.bucket4j.TimeMeter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

@Singleton
class GuardBeans {
    @Produces
    @Singleton
    @Startup
    PublicLimits limits(GuardSettings settings, MeterRegistry metrics) {
        return new PublicLimits(settings, TimeMeter.SYSTEM_NANOTIME, metrics);
    }
}
