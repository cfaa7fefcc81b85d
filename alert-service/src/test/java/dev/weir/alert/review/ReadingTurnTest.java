package dev.weir.alert.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.ledger.LedgerUnavailableException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadingTurnTest {
    private final ReadingTurn turn = new ReadingTurn();
    private final List<String> waits = new ArrayList<>();

    @Test
    void aRequestWaitsAgainOnlyForAFollowerThatItHasNotWaitedFor() {
        turn.awaitOnce(List.of("decisions"), () -> waits.add("first"));
        turn.awaitOnce(List.of("decisions"), () -> waits.add("the same"));
        turn.awaitOnce(List.of("decisions", "imports"), () -> waits.add("one more"));
        turn.awaitOnce(List.of("decisions"), () -> waits.add("one fewer"));

        assertThat(waits).containsExactly("first", "one more");
    }

    @Test
    void aWaitThatFailedDoesNotCount() {
        assertThatThrownBy(() -> turn.awaitOnce(List.of("decisions"), () -> {
                    throw new LedgerUnavailableException("the ledger is behind the log");
                }))
                .isInstanceOf(LedgerUnavailableException.class);
        turn.awaitOnce(List.of("decisions"), () -> waits.add("again"));

        assertThat(waits).containsExactly("again");
    }
}
