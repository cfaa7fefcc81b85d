package dev.weir.ingest.answer;

import dev.weir.index.recent.RecentEvents.Pending;
import dev.weir.index.recent.StoredDecision;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.IdReport;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One call's interest in the job's word on an event. */
final class Waiter {
    private final EventKey key;
    private final @Nullable String contentHash;
    private final String token;
    private final CompletableFuture<?> timeUp;
    private final CompletableFuture<Answer> word = new CompletableFuture<>();
    private final CompletableFuture<Long> firstMillis = new CompletableFuture<>();

    /** Without a content hash, the caller asks after whichever event has the id. */
    Waiter(EventKey key, @Nullable String contentHash, CompletableFuture<?> timeUp) {
        this.key = key;
        this.contentHash = contentHash;
        this.token = contentHash == null ? UUID.randomUUID().toString() : contentHash;
        this.timeUp = timeUp;
    }

    EventKey key() {
        return key;
    }

    /** What the job's report to this call replies to. */
    String token() {
        return token;
    }

    CompletableFuture<?> timeUp() {
        return timeUp;
    }

    /** The call's answer, once that is settled. */
    CompletableFuture<Answer> word() {
        return word;
    }

    /** Completes if the job reports that it took the event earlier, at this time. Its decision is still to be found. */
    CompletableFuture<Long> firstMillis() {
        return firstMillis;
    }

    void decided(@Nullable StoredDecision decision) {
        if (decision != null) {
            word.complete(answerTo(decision));
        }
    }

    void turnedAway(String rejectedHash) {
        if (rejectedHash.equals(contentHash)) {
            word.complete(new Answer.Taken(key));
        }
    }

    void reported(IdReport report) {
        if (!report.replyTo().equals(token)) {
            return;
        }
        if (report.firstMillis() == null) {
            word.complete(new Answer.Unknown());
        } else if (report.imported()) {
            word.complete(new Answer.Taken(key));
        } else {
            firstMillis.complete(report.firstMillis());
        }
    }

    Answer answerTo(StoredDecision decision) {
        return contentHash == null || decision.mayHaveContent(contentHash)
                ? new Answer.Decided(decision)
                : new Answer.Taken(key);
    }

    Answer answerTo(Pending pending) {
        return accepts(pending.contentHash()) ? new Answer.Pending(key, pending.timeMillis()) : new Answer.Taken(key);
    }

    private boolean accepts(String otherHash) {
        return contentHash == null || contentHash.equals(otherHash);
    }
}
