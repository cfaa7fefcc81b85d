package dev.weir.bench.rivals;

import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** Velocity the textbook way: a user's payments lie in MapState by time, and each one's timer scans the window. */
@SuppressWarnings("NullAway.Init") // Flink fills a function through open.
public final class ScanningVelocity extends KeyedProcessFunction<String, Seen, ScanningVelocity.Counted> {
    private static final long serialVersionUID = 1L;

    /** The output for one payment. */
    public record Counted(String key, int risk, long payments, long spent, long cards) {}

    /** No more than the scan needs. */
    public record Kept(String key, int risk, long cents, String cardId) {}

    private final long windowMillis;
    private transient MapState<Long, List<Kept>> byTime;

    public ScanningVelocity(long windowMillis) {
        this.windowMillis = windowMillis;
    }

    @Override
    public void open(OpenContext context) {
        byTime = getRuntimeContext()
                .getMapState(new MapStateDescriptor<>("payments", Types.LONG, Types.LIST(Types.POJO(Kept.class))));
    }

    @Override
    public void processElement(Seen payment, Context context, Collector<Counted> out) throws Exception {
        List<Kept> atTime = requireNonNullElseGet(byTime.get(payment.timeMillis()), ArrayList::new);
        atTime.add(new Kept(payment.key(), payment.risk(), payment.cents(), payment.cardId()));
        byTime.put(payment.timeMillis(), atTime);
        if (!payment.key().isEmpty()) {
            context.timerService().registerEventTimeTimer(payment.timeMillis());
        }
    }

    @Override
    public void onTimer(long nowMillis, OnTimerContext context, Collector<Counted> out) throws Exception {
        long payments = 0;
        long spent = 0;
        Set<String> cards = new HashSet<>();
        // RocksDB iterates in key order, so the payments of this millisecond come after the earlier ones.
        for (Iterator<Map.Entry<Long, List<Kept>>> entries = byTime.iterator(); entries.hasNext(); ) {
            Map.Entry<Long, List<Kept>> entry = entries.next();
            if (entry.getKey() > nowMillis) {
                return;
            }
            if (entry.getKey() <= nowMillis - windowMillis) {
                entries.remove();
                continue;
            }
            for (Kept kept : entry.getValue()) {
                payments++;
                spent += kept.cents();
                cards.add(kept.cardId());
                if (entry.getKey() == nowMillis) {
                    out.collect(new Counted(kept.key(), kept.risk(), payments, spent, cards.size()));
                }
            }
        }
    }
}
