package dev.weir.cli.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.backtest.policy.HistoryOption;
import dev.weir.model.log.Spans;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class HistorySettingTest {
    private static Spans asVariable(String span) {
        return HistorySetting.of(Map.of("WEIR_LEDGER_SPAN", span));
    }

    private static Spans asOption(String span) {
        return CommandLine.populateCommand(new HistoryOption(), "--ledger-span=" + span)
                .spans();
    }

    @ParameterizedTest
    @ValueSource(strings = {"200d", "200D", " 4800h ", "4800H", "P200D", "PT4800H", "P199DT24H"})
    void everyCommandReadsASpanAlike(String span) {
        assertThat(asVariable(span).labels()).isEqualTo(Duration.ofDays(200));
        assertThat(asOption(span)).isEqualTo(asVariable(span));
    }

    @ParameterizedTest
    @ValueSource(strings = {"200", "-200d", "P6M", "half a year", "P999999999999999D"})
    void andRefusesOneAlike(String span) {
        assertThatThrownBy(() -> asVariable(span)).hasMessageContaining("WEIR_LEDGER_SPAN must be");
        assertThatThrownBy(() -> asOption(span)).hasMessageContaining("--ledger-span");
    }
}
