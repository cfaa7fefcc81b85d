package dev.weir.alert.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.ledger.LedgerUnavailableException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FirstWaitTest {
    private final FirstWait firstWait = new FirstWait();
    private final List<String> waits = new ArrayList<>();

    @Test
    void aRequestWaitsAgainOnlyForAFollowerThatItHasNotWaitedFor() {
        firstWait.run(List.of("decisions"), () -> waits.add("first"));
        firstWait.run(List.of("decisions"), () -> waits.add("the same"));
        firstWait.run(List.of("decisions", "imports"), () -> waits.add("one more"));
        firstWait.run(List.of("decisions"), () -> waits.add("one fewer"));

        assertThat(waits).containsExactly("first", "one more");
    }

    @Test
    void aWaitThatFailedDoesNotCount() {
        assertThatThrownBy(() -> firstWait.run(List.of("decisions"), () -> {
                    throw new LedgerUnavailableException("the ledger is behind the log");
                }))
                .isInstanceOf(LedgerUnavailableException.class);
        firstWait.run(List.of("decisions"), () -> waits.add("again"));

        assertThat(waits).containsExactly("again");
    }
}
