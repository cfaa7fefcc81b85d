package dev.weir.fingerprint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.event.IpAddresses;
import io.github.bucket4j.TimeMeter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.runtime.configuration.MemorySize;
import io.quarkus.runtime.configuration.MemorySizeConverter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PublicLimitsTest {
    private final FakeTime time = new FakeTime();
    private final MeterRegistry metrics = new SimpleMeterRegistry();
    private final PublicLimits limits = limits(2);

    private record Settings(int addressLimit, int deviceLimit, MemorySize addressBytes, MemorySize totalBytes)
            implements GuardSettings {
        @Override
        public Optional<List<String>> allowedOrigins() {
            return Optional.empty();
        }

        @Override
        public Optional<List<String>> trustedProxies() {
            return Optional.empty();
        }
    }

    private static final class FakeTime implements TimeMeter {
        private Duration elapsed = Duration.ZERO;

        @Override
        public long currentTimeNanos() {
            return elapsed.toNanos();
        }

        @Override
        public boolean isWallClockBased() {
            return false;
        }
    }

    private PublicLimits limits(int deviceLimit) {
        MemorySizeConverter sizes = new MemorySizeConverter();
        return new PublicLimits(
                new Settings(1, deviceLimit, sizes.convert("2400"), sizes.convert("6000")), time, metrics);
    }

    private void write(String ip, int bytes) {
        limits.admitBytes(IpAddresses.address(ip).orElseThrow(), bytes);
    }

    private void from(String ip) {
        limits.admitAddress(IpAddresses.address(ip).orElseThrow());
    }

    @Test
    void eachDeviceHasItsOwnAllowance() {
        limits.admitDevice("a");
        limits.admitDevice("a");
        limits.admitDevice("b");

        assertThatThrownBy(() -> limits.admitDevice("a")).hasFieldOrPropertyWithValue("code", "device_limit");
        assertThat(metrics.counter("weir.fingerprints.refused", "reason", "device_limit")
                        .count())
                .isEqualTo(1);
    }

    @Test
    void anIpv6NetworkCountsAsOneAddress() {
        from("192.0.2.1");
        from("192.0.2.2");
        from("2001:db8:0:1::1");
        from("2001:db8:0:2::1");

        assertThatThrownBy(() -> from("2001:db8:0:1:ffff::2")).hasFieldOrPropertyWithValue("status", 429);
        assertThatThrownBy(() -> from("::ffff:192.0.2.1")).hasFieldOrPropertyWithValue("code", "address_limit");
    }

    @Test
    void anAddressGetsItsBytesBackOverADay() {
        write("2001:db8:0:1::1", 2400);

        time.elapsed = Duration.ofHours(1);
        assertThatThrownBy(() -> write("2001:db8:0:ff::2", 101)).hasFieldOrPropertyWithValue("code", "address_bytes");
        write("2001:db8:0:1::2", 100);
    }

    @Test
    void manyAddressesShareATotalThatRefusedReportsDoNotUseUp() {
        write("192.0.2.1", 2400);
        for (int n = 0; n < 10; n++) {
            assertThatThrownBy(() -> write("192.0.2.1", 2400)).hasFieldOrPropertyWithValue("code", "address_bytes");
        }
        write("192.0.2.2", 2400);
        write("192.0.2.3", 1200);

        assertThatThrownBy(() -> write("192.0.2.4", 1)).hasFieldOrPropertyWithValue("code", "total_bytes");
    }

    @Test
    void theAllowanceComesBackEvenly() {
        RateLimit limit = new RateLimit("setting", 2, Duration.ofMinutes(1), time);
        assertThat(limit.take("k", 1)).isEmpty();
        assertThat(limit.take("k", 1)).isEmpty();

        time.elapsed = Duration.ofSeconds(20);
        assertThat(limit.take("k", 1)).contains(Duration.ofSeconds(10));
        time.elapsed = Duration.ofSeconds(30);
        assertThat(limit.take("k", 1)).isEmpty();
        assertThat(limit.take("k", 1)).contains(Duration.ofSeconds(30));
    }

    @Test
    void aFloodOfKeysNeitherGrowsMemoryNorFreesABusyKey() {
        RateLimit limit = new RateLimit("setting", 1, Duration.ofMinutes(1), time);
        assertThat(limit.take("busy", 1)).isEmpty();

        for (int n = 0; n < 3 * RateLimit.MAX_KEYS; n++) {
            assertThat(limit.take("key" + n, 1)).isEmpty();
            if (n % 100 == 0) {
                assertThat(limit.take("busy", 1)).isPresent();
            }
        }

        assertThat(limit.keys()).isLessThanOrEqualTo(RateLimit.MAX_KEYS);
    }

    @Test
    void aLimitOfNothingIsRefusedByName() {
        assertThatThrownBy(() -> limits(0)).hasMessage("weir.fingerprints.device-limit must be at least 1");
    }
}
