package dev.weir.bench.rivals;

import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;

/** What intervalJoin does with each pair of a payment and a fingerprint. */
public final class PairJoin extends ProcessJoinFunction<Seen, Seen, Seen> {
    private static final long serialVersionUID = 1L;

    public static final long BOUND_MILLIS = 5000;

    @Override
    public void processElement(Seen payment, Seen fingerprint, Context context, Collector<Seen> out) {
        out.collect(payment.joinedWith(fingerprint));
    }
}
