package dev.weir.systemtests.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.systemtests.fixture.Cli;
import org.junit.jupiter.api.Test;

class DemoIT {
    @Test
    void theStoryComesOutUnderTheDefaultPolicy() {
        assertThat(Cli.run("demo").expect(0).out())
                .containsSubsequence(
                        "spend_spike", "blocked", "risky_device", "decision.revised", "card_testing", "login_burst")
                .contains("6 verified webhooks");
    }
}
