package dev.weir.alert.console.queue;

import dev.weir.alert.review.EventLedger;
import dev.weir.ledger.events.EventQueries;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;

/** Stamps the pages from which people act on events. */
@Singleton
public final class Drawing {
    private final EventLedger ledger;
    private final Clock clock;

    Drawing(EventLedger ledger, Clock clock) {
        this.ledger = ledger;
        this.clock = clock;
    }

    /** Call it before reading what the page shows, so that whatever falls in between counts as unseen. */
    public Drawn begin() {
        Instant now = clock.instant();
        return new Drawn(ledger.read(EventQueries::seen), now);
    }
}
