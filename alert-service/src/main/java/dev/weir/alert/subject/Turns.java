package dev.weir.alert.subject;

import dev.weir.kit.http.ProblemException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Keeps the requests about people few, as each holds a list of the person's events on the heap. */
final class Turns {
    private Turns() {}

    /** Throws a 429 with the refusal, if none is free in time. */
    static void take(Semaphore turns, Duration patience, String refusal) {
        try {
            if (!turns.tryAcquire(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                throw ProblemException.tooMany("overloaded", refusal);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ProblemException.unavailable("shutting_down", "this instance is stopping");
        }
    }
}
