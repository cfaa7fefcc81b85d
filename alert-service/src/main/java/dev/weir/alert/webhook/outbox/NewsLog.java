package dev.weir.alert.webhook.outbox;

import dev.weir.alert.webhook.endpoint.Subscription;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A reader of one sort of thing that endpoints hear of. It is for one thread, and quickest when it reads straight on. */
public interface NewsLog extends AutoCloseable {
    /**
     * Something that happened.
     *
     * @param merchantId whose it is, if it is a merchant's
     * @param deliveryTo takes an endpoint's id
     */
    record News(@Nullable String merchantId, Predicate<Subscription> wantedBy, Function<String, Delivery> deliveryTo) {}

    /** One record. It is parsed only when it is asked for, as a decision may take many megabytes. */
    record Entry(long offset, Supplier<List<News>> news) {}

    /**
     * All that a lane has from one offset until just before another. If the first is no longer in the lane, there are no
     * entries, and the other is the lane's nearer end, which may be the smaller.
     */
    record Stretch(Lane lane, long from, long until, List<Entry> entries) {}

    boolean concerns(Subscription subscription);

    List<Lane> lanes();

    /** Lanes that have nothing further, once the wait is over, are left out. */
    List<Stretch> read(Map<Lane, Long> from, Duration wait);

    @Override
    void close();
}
