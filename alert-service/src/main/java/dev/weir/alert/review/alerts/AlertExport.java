package dev.weir.alert.review.alerts;

import dev.weir.alert.index.Chunks;
import dev.weir.alert.review.ReviewIndex;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.input.InvalidInputException;
import jakarta.inject.Singleton;
import java.util.concurrent.Semaphore;

/** Exports alerts. The file is made in full before it is sent, so a failure cannot pass for a shorter file. */
@Singleton
public final class AlertExport {
    public static final int MAX_ROWS = 50_000;

    private final ReviewIndex index;
    private final AlertStore store;
    /** More at once would take the cores that verdicts need. */
    private final Semaphore turn = new Semaphore(1);

    AlertExport(ReviewIndex index, AlertStore store) {
        this.index = index;
        this.store = store;
    }

    /** Newest first, in UTF-8. */
    public byte[] csv(AlertFilter filter) {
        if (!turn.tryAcquire()) {
            throw ProblemException.tooMany("overloaded", "another export is running");
        }
        try {
            return index.read(() -> {
                AlertStore.Found found = store.find(filter, null, MAX_ROWS);
                if (found.resumeBelow() != null) {
                    throw new InvalidInputException(
                            "from", "and until must narrow an export to at most " + MAX_ROWS + " alerts");
                }
                return AlertCsv.of(
                        Chunks.of(found.ids(), AlertStore.CHUNK).stream().flatMap(ids -> store.alerts(ids).stream()));
            });
        } finally {
            turn.release();
        }
    }
}
