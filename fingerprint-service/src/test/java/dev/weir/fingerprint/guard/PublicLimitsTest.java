package dev.weir.fingerprint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.model.event.IpAddresses;
import io.github.bucket4j.TimeMeter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PublicLimitsTest {
    private final FakeTime time = new FakeTime();
    private final MeterRegistry metrics = new SimpleMeterRegistry();
    private final PublicLimits limits = new PublicLimits(1, 2, time, metrics);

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
    void theAllowanceComesBackEvenly() {
        RateLimit limit = new RateLimit("setting", 2, time);
        assertThat(limit.take("k")).isEmpty();
        assertThat(limit.take("k")).isEmpty();

        time.elapsed = Duration.ofSeconds(20);
        assertThat(limit.take("k")).contains(Duration.ofSeconds(10));
        time.elapsed = Duration.ofSeconds(30);
        assertThat(limit.take("k")).isEmpty();
        assertThat(limit.take("k")).contains(Duration.ofSeconds(30));
    }

    @Test
    void aFloodOfKeysNeitherGrowsMemoryNorFreesABusyKey() {
        RateLimit limit = new RateLimit("setting", 1, time);
        assertThat(limit.take("busy")).isEmpty();

        for (int n = 0; n < 3 * RateLimit.MAX_KEYS; n++) {
            assertThat(limit.take("key" + n)).isEmpty();
            if (n % 100 == 0) {
                assertThat(limit.take("busy")).isPresent();
            }
        }

        assertThat(limit.keys()).isLessThanOrEqualTo(RateLimit.MAX_KEYS);
    }

    @Test
    void aLimitOfNothingIsRefusedByName() {
        assertThatThrownBy(() -> new PublicLimits(1, 0, time, metrics))
                .hasMessage("weir.fingerprints.device-limit must be at least 1");
    }
}
