package dev.weir.alert.webhook.outbox;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves one sort of news into the outboxes of all endpoints, with two readers however many those are. One reads at the
 * front. The other fetches the stragglers, such as an endpoint that was disabled or full, so that they hold up nobody.
 * Whatever either reads serves every endpoint whose position lies in it, and so stragglers join up.
 */
public final class Intake implements AutoCloseable {
    private static final Duration IDLE_WAIT = Duration.ofMillis(250);

    /** Stragglers have records waiting, so this is spent only on a slow broker. */
    private static final Duration STRAGGLERS_WAIT = Duration.ofSeconds(3);

    /** The rest of a stretch that gives so many deliveries is read again. */
    private static final int MAX_PER_STRETCH = 1_000;

    private final Collection<Courier> couriers;
    private final Outbox outbox;
    private final NewsLog front;
    private final NewsLog rear;
    private boolean furthestFirst;

    /** An endpoint that a stretch serves. */
    private static final class Listener {
        final Courier courier;
        final long position;
        int queued;

        Listener(Courier courier, long position) {
            this.courier = courier;
            this.position = position;
        }
    }

    Intake(Collection<Courier> couriers, Outbox outbox, Supplier<NewsLog> readers) {
        this.couriers = couriers;
        this.outbox = outbox;
        this.front = readers.get();
        this.rear = readers.get();
    }

    /** Waits briefly if there is no news. It returns false at once if no endpoint would take any. */
    public boolean step() {
        List<Courier> open = couriers.stream()
                .filter(courier -> courier.takesNews() && front.concerns(courier.subscription()))
                .toList();
        if (open.isEmpty()) {
            return false;
        }
        // The furthest picks up the others on its way. The nearest in between keeps it from making those wait.
        furthestFirst = !furthestFirst;
        Map<Lane, Long> leading = new HashMap<>();
        Map<Lane, Long> straggling = new HashMap<>();
        for (Lane lane : front.lanes()) {
            TreeSet<Long> positions = new TreeSet<>();
            open.forEach(courier -> positions.add(courier.progress().position(lane)));
            leading.put(lane, positions.pollLast());
            if (!positions.isEmpty()) {
                straggling.put(lane, furthestFirst ? positions.first() : positions.last());
            }
        }
        take(front.read(leading, straggling.isEmpty() ? IDLE_WAIT : Duration.ZERO), open);
        if (!straggling.isEmpty()) {
            take(rear.read(straggling, STRAGGLERS_WAIT), open);
        }
        return true;
    }

    @Override
    public void close() {
        front.close();
        rear.close();
    }

    private void take(List<NewsLog.Stretch> stretches, List<Courier> open) {
        Map<String, Delivery> fresh = new LinkedHashMap<>();
        List<Runnable> moves = new ArrayList<>();
        for (NewsLog.Stretch stretch : stretches) {
            List<Listener> listeners = open.stream()
                    .map(courier -> new Listener(courier, courier.progress().position(stretch.lane())))
                    .filter(listener -> listener.position == stretch.from()
                            || (listener.position > stretch.from() && listener.position < stretch.until()))
                    .toList();
            long reached = route(stretch, listeners, fresh);
            moves.add(() -> listeners.stream()
                    .filter(listener -> listener.position < reached || reached < stretch.from())
                    .forEach(listener -> listener.courier.progress().moveTo(stretch.lane(), reached, listener.queued)));
        }
        if (!fresh.isEmpty()) {
            outbox.write(outbox.unseen(fresh.values()), List.of());
        }
        moves.forEach(Runnable::run);
    }

    /** Returns the offset that it came to. A revision may be on the topic twice, and its first copy counts. */
    private static long route(NewsLog.Stretch stretch, List<Listener> listeners, Map<String, Delivery> fresh) {
        Map<@Nullable String, List<Listener>> byMerchant = new HashMap<>();
        listeners.forEach(listener -> byMerchant
                .computeIfAbsent(listener.courier.merchantId(), merchant -> new ArrayList<>())
                .add(listener));
        int full = fresh.size() + MAX_PER_STRETCH;
        for (NewsLog.Entry entry : stretch.entries()) {
            if (fresh.size() >= full) {
                return entry.offset();
            }
            for (NewsLog.News news : entry.news().get()) {
                entitledTo(news, byMerchant)
                        .filter(listener -> listener.position <= entry.offset()
                                && news.wantedBy().test(listener.courier.subscription()))
                        .forEach(listener -> {
                            Delivery delivery = news.deliveryTo().apply(listener.courier.id());
                            fresh.putIfAbsent(delivery.key(), delivery);
                            listener.queued++;
                        });
            }
        }
        return stretch.until();
    }

    /** The installation's endpoints, and those of the one merchant whose news it is. */
    private static Stream<Listener> entitledTo(NewsLog.News news, Map<@Nullable String, List<Listener>> byMerchant) {
        Stream<Listener> installations = byMerchant.getOrDefault(null, List.of()).stream();
        return news.merchantId() == null
                ? installations
                : Stream.concat(installations, byMerchant.getOrDefault(news.merchantId(), List.of()).stream());
    }
}
