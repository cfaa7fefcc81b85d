package dev.weir.backtest.timeline;

import dev.weir.model.log.Input;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** One case of a policy test: what is sent when, and what must be decided. It starts from an empty installation. */
record PolicyCase(String name, Instant start, List<Sent> inputs, List<Expectation> expectations) {
    record Sent(Instant time, Input input) {}

    Duration length() {
        return Duration.between(start, inputs.get(inputs.size() - 1).time());
    }
}
