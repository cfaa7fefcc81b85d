package dev.weir.job.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.apache.flink.core.fs.FileSystem;
import org.junit.jupiter.api.Test;

class CopyPaceTest {
    private static final int MEGABYTE = 1_000_000;

    private final CopyPace pace = new CopyPace();
    private long nowNanos = -5;

    @Test
    void aFastDiskIsHeldToAHundredMegabytesASecond() {
        assertThat(restWhileCopying(300, Duration.ZERO)).isEqualTo(Duration.ofSeconds(3));
    }

    @Test
    void aSlowDiskIsHardlyHeldUp() {
        assertThat(restWhileCopying(300, Duration.ofMillis(20))).isEqualTo(Duration.ofMillis(10));
    }

    @Test
    void eachLargeCopyLosesTenSeconds() {
        assertThat(restWhileCopying(50_000, Duration.ZERO)).isEqualTo(Duration.ofSeconds(10));
        nowNanos += Duration.ofSeconds(3).toNanos();
        assertThat(restWhileCopying(50_000, Duration.ZERO)).isEqualTo(Duration.ofSeconds(10));
    }

    @Test
    void flinkWritesLocalFilesAtThatPace() throws Exception {
        assertThat(FileSystem.get(FileSystem.getDefaultFsUri())).isInstanceOf(PacedFiles.class);
    }

    private Duration restWhileCopying(int megabytes, Duration each) {
        long restedNanos = 0;
        for (int copied = 0; copied < megabytes; copied++) {
            nowNanos += each.toNanos();
            long restNanos = pace.restNanosAfter(MEGABYTE, nowNanos);
            nowNanos += restNanos;
            restedNanos += restNanos;
        }
        return Duration.ofNanos(restedNanos);
    }
}
