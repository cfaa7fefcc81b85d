package dev.weir.fingerprint.guard;

import dev.weir.kit.http.ProblemException;
import inet.ipaddr.IPAddress;
import io.github.bucket4j.TimeMeter;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;

/** The limits of the public key, in this instance. Past one, it throws a 429. */
@Singleton
@Startup
public final class PublicLimits {
    /** One subscriber has a whole /64 to choose from. */
    private static final int IPV6_SUBSCRIBER_BITS = 64;

    /** And many have a whole /48, whose networks together could use up the total. */
    private static final int IPV6_SITE_BITS = 48;

    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration DAY = Duration.ofDays(1);

    private final TimeMeter time;
    private final MeterRegistry metrics;
    private final Limit addressReports;
    private final Limit deviceReports;
    private final Limit addressBytes;
    private final Limit totalBytes;

    @Inject
    PublicLimits(GuardSettings settings, MeterRegistry metrics) {
        this(settings, TimeMeter.SYSTEM_NANOTIME, metrics);
    }

    PublicLimits(GuardSettings settings, TimeMeter time, MeterRegistry metrics) {
        this.time = time;
        this.metrics = metrics;
        addressReports = new Limit("address_limit", settings.addressLimit(), MINUTE);
        deviceReports = new Limit("device_limit", settings.deviceLimit(), MINUTE);
        addressBytes = new Limit("address_bytes", settings.addressBytes().asLongValue(), DAY);
        totalBytes = new Limit("total_bytes", settings.totalBytes().asLongValue(), DAY);
    }

    public void admitAddress(IPAddress address) {
        addressReports.take(network(address, IPV6_SUBSCRIBER_BITS), 1, "this address has sent too many reports");
    }

    public void admitDevice(String deviceId) {
        deviceReports.take(deviceId, 1, "this device has sent too many reports");
    }

    /** The log keeps these bytes for weeks. The address pays first, so that one alone cannot use up the total. */
    public void admitBytes(IPAddress address, int bytes) {
        addressBytes.take(network(address, IPV6_SITE_BITS), bytes, "this address has used up its bytes for the day");
        totalBytes.take("all", bytes, "the sdk key has used up its bytes for the day");
    }

    /** The SDK keeps quiet about a refusal, so this metric is where an operator learns of it. */
    static Counter refusalCounter(String reason, MeterRegistry metrics) {
        return Counter.builder("weir.fingerprints.refused")
                .description("Reports that a guard of the public endpoint refused")
                .tag("reason", reason)
                .register(metrics);
    }

    private static String network(IPAddress address, int ipv6Bits) {
        return (address.isIPv6() ? address.toPrefixBlock(ipv6Bits) : address).toCanonicalString();
    }

    /** Its setting, its error code and its metric's reason have one name. */
    private final class Limit {
        private final String name;
        private final RateLimit rate;
        private final Counter refusals;

        Limit(String name, long allowance, Duration period) {
            this.name = name;
            this.rate = new RateLimit("weir.fingerprints." + name.replace('_', '-'), allowance, period, time);
            this.refusals = refusalCounter(name, metrics);
        }

        void take(String key, long amount, String refusal) {
            rate.take(key, amount).ifPresent(wait -> {
                refusals.increment();
                throw ProblemException.tooMany(name, refusal).retryAfter(wait);
            });
        }
    }
}
