package dev.weir.alert.review;

import dev.weir.kit.http.ProblemException;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * A request's right to read events from the ledger. Each reader holds a bounded number of bytes, and only a few have a turn at
 * once, so together they cannot take the heap that verdicts need. A turn lasts until the reply is written.
 */
@RequestScoped
class ReadingTurn {
    private static final Semaphore TURNS = new Semaphore(4, true);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private volatile boolean held;

    /** Unless the request has it already. */
    void take() {
        try {
            held = held || TURNS.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!held) {
            throw ProblemException.tooMany("overloaded", "too many calls are reading decisions");
        }
    }

    @PreDestroy
    void giveBack() {
        if (held) {
            held = false;
            TURNS.release();
        }
    }
}
