package dev.weir.backtest.progress;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    @Test
    void aLogGetsAPlainLineNowAndThen() {
        assertThat(tenSeconds(false).lines())
                .containsExactly("Importing 50% (500 of 1,000)", "Importing 100% (1,000 of 1,000)");
    }

    @Test
    void aTerminalGetsOneLineThatIsErasedAtTheEnd() {
        assertThat(tenSeconds(true))
                .contains("[############............] 50%")
                .doesNotContain("\n")
                .endsWith("\r\033[K");
    }

    private static String tenSeconds(boolean terminal) {
        StringWriter shown = new StringWriter();
        AtomicLong nanos = new AtomicLong();
        try (ProgressBar bar = new ProgressBar(new PrintWriter(shown), "Importing", 1000, terminal, nanos::get)) {
            for (int second = 0; second < 10; second++) {
                nanos.addAndGet(SECONDS.toNanos(1));
                bar.advance(100);
            }
        }
        return shown.toString();
    }
}
