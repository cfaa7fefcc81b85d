package dev.weir.bench.operators;

import dev.weir.bench.load.Payment;
import dev.weir.bench.load.Velocity;
import dev.weir.bench.rivals.Seen;
import dev.weir.model.log.Input;
import java.util.Map;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;

/** An operator that a benchmark feeds by hand. */
abstract class Driven<H extends AbstractStreamOperatorTestHarness<?>> {
    final H harness;

    /** So far, for a join. */
    long matches;

    // For velocity, the sums of the values that it has given so far.
    long payments;
    long cents;
    long cards;

    Driven(H harness) {
        this.harness = harness;
    }

    /** A payment, a fingerprint for a join, or for velocity an imported payment, which is not answered. */
    abstract void send(long timeMillis, Input input) throws Exception;

    abstract void advanceTo(long timeMillis) throws Exception;

    void pay(long timeMillis, Payment payment) throws Exception {
        send(timeMillis, new Input.EventPosted(payment.event(), "", null));
    }

    final void tally(Map<String, ?> features) {
        payments += Math.round(Tally.valueOf(features, Velocity.COUNT));
        cents += Math.round(100 * Tally.valueOf(features, Velocity.SUM));
        cards += Math.round(Tally.valueOf(features, Velocity.DISTINCT));
    }

    static StreamRecord<Seen> seen(long timeMillis, Input input) {
        return new StreamRecord<>(Seen.of(timeMillis, input), timeMillis);
    }
}
