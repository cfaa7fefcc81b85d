package dev.weir.bench.operators;

import dev.weir.bench.load.Payment;

/** An operator that a benchmark feeds by hand. */
interface Driven {
    void pay(long timeMillis, Payment payment) throws Exception;

    void advanceTo(long timeMillis) throws Exception;

    /** Matches so far, for a join; the sum of the counts given so far, for velocity. */
    long tally();

    void close() throws Exception;

    /** One that joins payments with fingerprints. */
    interface Joining extends Driven {
        void fingerprint(long timeMillis, String deviceId) throws Exception;
    }

    /** One that computes velocity. */
    interface Remembering extends Driven {
        /** The payment enters history, and is not answered. */
        void remember(long timeMillis, Payment payment) throws Exception;
    }
}
