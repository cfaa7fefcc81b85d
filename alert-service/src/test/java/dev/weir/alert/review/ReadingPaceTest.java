package dev.weir.alert.review;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ReadingPaceTest {
    private boolean deciding = true;
    private double spareCores = 0.5;
    private Duration now = Duration.ZERO;
    private final ReadingPace pace = new ReadingPace(() -> deciding, () -> spareCores, () -> now.toNanos());

    @Test
    void withoutDecisionsNobodyRestsHoweverBusyTheMachineIs() {
        deciding = false;
        now = ofMillis(50);

        assertThat(pace.beforeCatchingUp()).isZero();
        assertThat(step(ofMillis(10))).isZero();
        assertThat(pace.afterExportPage(ofMillis(10))).isZero();
    }

    @Test
    void withACoreToSpareOnlyAnExportRests() {
        spareCores = 1.2;
        now = ofMillis(50);

        assertThat(pace.beforeCatchingUp()).isZero();
        assertThat(step(ofMillis(10))).isZero();
        assertThat(pace.afterExportPage(ofMillis(10))).isEqualTo(ofMillis(20));
    }

    @Test
    void onACrowdedMachineReadersShareAQuarterOfACore() {
        assertThat(step(ofMillis(10))).isEqualTo(ofMillis(30));
        assertThat(pace.afterStep(ofMillis(10)))
                .as("a second reader at the same time")
                .isEqualTo(ofMillis(70));
        assertThat(pace.afterExportPage(ofMillis(10))).isEqualTo(ofMillis(500));
    }

    @Test
    void onACrowdedMachineReadersCatchUpAtTheSameMoments() {
        now = ofMillis(1_030);
        assertThat(pace.beforeCatchingUp()).isEqualTo(ofMillis(70));
        now = ofMillis(1_090);
        assertThat(pace.beforeCatchingUp()).isEqualTo(ofMillis(10));
        now = ofMillis(-30);
        assertThat(pace.beforeCatchingUp())
                .as("the clock's origin is arbitrary")
                .isEqualTo(ofMillis(30));
    }

    @Test
    void aQuietHourEarnsNoBurst() {
        now = Duration.ofHours(1);

        assertThat(step(ofMillis(10))).isEqualTo(ofMillis(30));
    }

    @Test
    void shortStepsAddUpToARestAndLongOnesRestASecondAtMost() {
        assertThat(step(ofNanos(250_000))).isZero();
        assertThat(step(ofNanos(250_000))).isEqualTo(ofNanos(1_500_000));
        assertThat(step(Duration.ofSeconds(5))).isEqualTo(Duration.ofSeconds(1));
    }

    private Duration step(Duration work) {
        now = now.plus(work);
        return pace.afterStep(work);
    }
}
