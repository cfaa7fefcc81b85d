package dev.weir.ingest.event;

import dev.weir.index.decision.DecisionIndex.Lookup;
import dev.weir.index.decision.StoredDecision;
import dev.weir.model.event.EventKey;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One call's interest in the job's word on an event. */
final class Waiter {
    private final EventKey key;
    private final @Nullable String contentHash;
    private final CompletableFuture<Answer> word = new CompletableFuture<>();

    /** Without a content hash, the caller asks after whichever event has the id. */
    Waiter(EventKey key, @Nullable String contentHash) {
        this.key = key;
        this.contentHash = contentHash;
    }

    EventKey key() {
        return key;
    }

    CompletableFuture<Answer> word() {
        return word;
    }

    void decided(StoredDecision decision) {
        word.complete(answerTo(decision));
    }

    void turnedAway(String rejectedHash) {
        if (rejectedHash.equals(contentHash)) {
            word.complete(new Answer.Taken(key));
        }
    }

    /** The job's word, if the index has it. */
    Optional<Answer> wordIn(Lookup known) {
        StoredDecision latest = known.latest();
        if (latest != null) {
            return Optional.of(answerTo(latest));
        }
        boolean turnedAway = contentHash == null
                ? known.pending() == null && !known.conflicts().isEmpty()
                : known.conflicts().contains(contentHash);
        return turnedAway ? Optional.of(new Answer.Taken(key)) : Optional.empty();
    }

    private Answer answerTo(StoredDecision decision) {
        return contentHash == null || contentHash.equals(decision.contentHash())
                ? new Answer.Decided(decision)
                : new Answer.Taken(key);
    }
}
