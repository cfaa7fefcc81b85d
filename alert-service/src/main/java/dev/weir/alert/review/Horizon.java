package dev.weir.alert.review;

import dev.weir.alert.startup.Installation;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Where history ends, by the clock. What the review index holds of an event expires when the event leaves it. */
@Singleton
public final class Horizon {
    private final Clock clock;
    private final Duration history;

    @Inject
    Horizon(Clock clock, Installation installation) {
        this(clock, installation.history());
    }

    public Horizon(Clock clock, Duration history) {
        this.clock = clock;
        this.history = history;
    }

    public Horizon atMost(Duration span) {
        return span.compareTo(history) < 0 ? new Horizon(clock, span) : this;
    }

    public long oldestMillis() {
        return clock.millis() - history.toMillis();
    }

    /** How much longer something of that time is kept. Zero or less if it has expired. */
    public long millisLeft(Instant time) {
        return time.toEpochMilli() - oldestMillis();
    }
}
