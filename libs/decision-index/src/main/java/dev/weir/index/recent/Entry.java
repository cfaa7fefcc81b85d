package dev.weir.index.recent;

import dev.weir.model.event.EventKey;

/**
 * What Redis is told of one id. Of two entries the higher rank stays, and of two pending ones the earlier, as it will
 * in the job.
 *
 * @param content a pending event's content hash, and a payment's JSON; of any other entry, what is announced
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody changes it or compares it.
public record Entry(EventKey key, long timeMillis, int rank, byte[] content) {
    /** A call was answered 202. */
    static final int PENDING = 0;

    /** The job knew the id already, so what is pending under it may never be decided. It reads as nothing. */
    static final int REPEATED = 1;

    /**
     * Says that a payment has an outcome. It is later than the payment, and so is forgotten no sooner. No type holds a
     * space, so no event has its key.
     */
    static EventKey outcomeMarkOf(String transactionId) {
        return new EventKey("outcome of", transactionId);
    }

    public static Entry decided(StoredDecision decision, long timeMillis, int revision) {
        return new Entry(decision.key(), timeMillis, REPEATED + revision, decision.frame(revision));
    }
}
