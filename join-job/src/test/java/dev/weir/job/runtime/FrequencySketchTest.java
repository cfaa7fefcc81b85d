package dev.weir.job.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FrequencySketchTest {
    private static final int ROUNDS = 100_000;

    @Test
    void tellsBusyKeysFromThoseThatComeTwice() {
        FrequencySketch frequencies = new FrequencySketch(20_000);
        int busy = 0;
        int quiet = 0;
        for (int n = 0; n < ROUNDS; n++) {
            busy += frequencies.isOften(("merchant" + n % 100).hashCode()) ? 1 : 0;
            quiet += frequencies.isOften(("device" + n / 2).hashCode()) ? 1 : 0;
        }

        assertThat(busy).isGreaterThan(ROUNDS * 9 / 10);
        assertThat(quiet).isLessThan(ROUNDS / 10);
    }
}
