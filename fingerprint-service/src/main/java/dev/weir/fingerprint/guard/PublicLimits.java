package dev.weir.fingerprint.guard;

import dev.weir.kit.http.ProblemException;
import inet.ipaddr.IPAddress;
import io.github.bucket4j.TimeMeter;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Optional;

/** The rate limits of the public key, in this instance. Past one, it throws a 429. */
public final class PublicLimits {
    /** One subscriber has a whole /64 to choose from. */
    private static final int IPV6_SUBSCRIBER_BITS = 64;

    private final RateLimit byAddress;
    private final RateLimit byDevice;
    private final Counter addressRefusals;
    private final Counter deviceRefusals;

    PublicLimits(int addressLimit, int deviceLimit, TimeMeter time, MeterRegistry metrics) {
        this.byAddress = new RateLimit("weir.fingerprints.address-limit", addressLimit, time);
        this.byDevice = new RateLimit("weir.fingerprints.device-limit", deviceLimit, time);
        this.addressRefusals = Refusals.counter("address_limit", metrics);
        this.deviceRefusals = Refusals.counter("device_limit", metrics);
    }

    public void admitAddress(IPAddress address) {
        IPAddress subscriber = address.isIPv6() ? address.toPrefixBlock(IPV6_SUBSCRIBER_BITS) : address;
        refuseFor(byAddress.take(subscriber.toCanonicalString()), addressRefusals, "address");
    }

    public void admitDevice(String deviceId) {
        refuseFor(byDevice.take(deviceId), deviceRefusals, "device");
    }

    private static void refuseFor(Optional<Duration> wait, Counter refusals, String what) {
        if (wait.isPresent()) {
            refusals.increment();
            throw ProblemException.tooMany(what + "_limit", "this " + what + " has sent too many reports")
                    .retryAfter(wait.get());
        }
    }
}
