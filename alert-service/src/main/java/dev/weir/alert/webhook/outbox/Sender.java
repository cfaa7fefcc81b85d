package dev.weir.alert.webhook.outbox;

import com.google.common.collect.Comparators;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.format.Result;
import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.Transport;
import dev.weir.model.input.UnavailableException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.jboss.logging.Logger;

/**
 * Serves all endpoints on one thread, in rounds: one read of what is due, the requests, and one write of the outcomes
 * that have come in. It never waits for a receiver.
 *
 * <p>A delivery is durable before it is sent, and before a bookmark passes its record. So a sender may die at any point,
 * and the next one repeats only the requests whose outcome was not yet written.
 */
public final class Sender {
    private static final Logger LOG = Logger.getLogger(Sender.class);
    private static final Duration WAIT = Duration.ofMillis(50);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);

    /** The gap grows with the number of endpoints, so that those without news write at most 50 bookmarks a second. */
    private static final Duration SHORTEST_BOOKMARK_GAP = Duration.ofSeconds(10);

    private static final Duration BOOKMARK_GAP_PER_ENDPOINT = Duration.ofMillis(20);
    private static final int MAX_TIDIED_PER_ROUND = 500;

    private final Outbox outbox;
    private final Letters letters;
    private final Transport transport;
    private final Backoff backoff;
    private final InstantSource clock;
    private final Consumer<Delivery> onOutcome;

    private final Map<String, Courier> couriers = new ConcurrentHashMap<>();
    private final Map<String, EndpointRow> withSurplus = new LinkedHashMap<>();
    private final Allowance allowance = new Allowance();
    private final BlockingQueue<Trip> ended = new LinkedBlockingQueue<>();
    private final List<OutboxRecord> unwritten = new ArrayList<>();
    private final Map<String, String> gone = new HashMap<>();
    private long seenOffset = -1;

    /** One request that has ended, and the deliveries that it carried. */
    private record Trip(
            Courier courier, List<Delivery> carried, int bodyChars, Result result, Instant began, Instant ended) {}

    /** What one look at the outbox found to do. */
    private record Work(Map<Courier, List<List<Delivery>>> loads, List<String> surplus) {
        static final Work NONE = new Work(Map.of(), List.of());
    }

    public Sender(
            Outbox outbox,
            Letters letters,
            Transport transport,
            Backoff backoff,
            InstantSource clock,
            Consumer<Delivery> onOutcome) {
        this.outbox = outbox;
        this.letters = letters;
        this.transport = transport;
        this.backoff = backoff;
        this.clock = clock;
        this.onOutcome = onOutcome;
    }

    /** For the endpoints that this sender knows. It may run on another thread. */
    public Intake intake(Supplier<NewsLog> readers) {
        return new Intake(couriers.values(), outbox, readers);
    }

    /** Works until it is asked to stop, loses the lease or meets an outage, or no endpoint is left. */
    public void run(BooleanSupplier stopping, Duration grace) throws InterruptedException {
        try {
            boolean working = true;
            while (working && !stopping.getAsBoolean()) {
                working = round(WAIT);
            }
        } finally {
            finish(grace);
        }
    }

    /** It waits so long for a request to end. False once this sender's work is over. */
    boolean round(Duration wait) throws InterruptedException {
        Instant now = clock.instant();
        boolean worthALook = couriers.isEmpty()
                || outbox.hasMoved()
                || !withSurplus.isEmpty()
                || couriers.values().stream().anyMatch(courier -> courier.isReady(now));
        Optional<Work> found = worthALook ? outbox.look(view -> work(view, now)) : Optional.of(Work.NONE);
        if (found.isEmpty() || (couriers.isEmpty() && found.get().surplus().isEmpty())) {
            return false;
        }
        found.get().loads().forEach(this::send);
        collect(wait);

        Duration gap = Comparators.max(SHORTEST_BOOKMARK_GAP, BOOKMARK_GAP_PER_ENDPOINT.multipliedBy(couriers.size()));
        couriers.values().stream()
                .flatMap(courier -> courier.nextBookmark(gap, now).stream())
                .limit(MAX_TIDIED_PER_ROUND)
                .forEach(unwritten::add);
        write(found.get().surplus());
        return true;
    }

    private Work work(Outbox.View view, Instant now) {
        view.changedAfter(seenOffset).forEach(row -> update(row, now));

        Map<Standing, Integer> requests = new EnumMap<>(Standing.class);
        Map<Courier, List<List<Delivery>>> loads = new LinkedHashMap<>();
        List<Courier> ready = couriers.values().stream()
                .filter(courier -> courier.isReady(now))
                .sorted(Comparator.comparing(Courier::servedAt))
                .toList();
        for (Courier courier : ready) {
            if (requests.getOrDefault(courier.standing(), 0) < courier.standing().requestsPerRound) {
                List<List<Delivery>> own = courier.loads(view, now);
                loads.put(courier, own);
                // A look that finds nothing takes time too.
                requests.merge(courier.standing(), Math.max(1, own.size()), Integer::sum);
            }
        }

        List<String> surplus = new ArrayList<>();
        Iterator<EndpointRow> untidy = withSurplus.values().iterator();
        while (untidy.hasNext() && surplus.size() < MAX_TIDIED_PER_ROUND) {
            surplus.addAll(view.surplus(untidy.next()));
            untidy.remove();
        }
        return new Work(loads, surplus);
    }

    private void update(EndpointRow row, Instant now) {
        seenOffset = Math.max(seenOffset, row.logOffset());
        if (row.hasSurplus()) {
            withSurplus.put(row.id(), row);
        }
        if (row.endpoint() == null) {
            couriers.remove(row.id());
        } else {
            couriers.computeIfAbsent(row.id(), id -> new Courier(row, allowance, now))
                    .update(row);
        }
    }

    /** An outage ends the work for all. Any other failure holds up only this endpoint. */
    private void send(Courier courier, List<List<Delivery>> loads) {
        try {
            for (List<Delivery> load : loads) {
                if (!courier.mayPost()) {
                    courier.holdUntil(Instant.EPOCH);
                    return;
                }
                post(courier, load);
            }
        } catch (KafkaException | UnavailableException outage) {
            throw outage;
        } catch (RuntimeException e) {
            LOG.warnf("Webhooks to %s are held up: %s", courier.id(), e.getMessage());
            courier.holdUntil(clock.instant().plus(PAUSE_AFTER_FAILURE));
        }
    }

    private void post(Courier courier, List<Delivery> load) {
        Instant began = clock.instant();
        Letters.Written written = letters.write(courier.endpoint(), load, began);
        written.lost().forEach(lost -> note(lost.withoutDecision(began)));
        Post post = written.post();
        if (post == null) {
            return;
        }
        Format format = courier.endpoint().format();
        List<Delivery> carried = written.carried();
        int bodyChars = post.body().length();
        var unused = transport.send(post).thenAccept(answer -> {
            Instant now = clock.instant();
            ended.add(new Trip(courier, carried, bodyChars, format.read(answer, now), began, now));
        });
        courier.posted(carried, bodyChars);
    }

    private void collect(Duration wait) throws InterruptedException {
        Trip trip = ended.poll(wait.toMillis(), TimeUnit.MILLISECONDS);
        for (; trip != null; trip = ended.poll()) {
            Courier courier = trip.courier();
            courier.ended(trip.carried(), trip.bodyChars(), trip.result(), trip.ended());
            for (Delivery delivery : trip.carried()) {
                note(delivery.after(trip.result(), trip.began(), trip.ended(), backoff));
            }
            if (trip.result().kind() == Result.Kind.GONE
                    && couriers.containsKey(courier.id())
                    && courier.endpoint().enabled()) {
                gone.put(courier.id(), trip.result().detail());
            }
        }
    }

    /** Records the outcomes of the requests that end within the grace, so that they are not sent again. */
    private void finish(Duration grace) throws InterruptedException {
        long deadline = System.nanoTime() + grace.toNanos();
        while (allowance.isInUse() && deadline - System.nanoTime() > 0) {
            collect(WAIT);
        }
        Instant now = clock.instant();
        couriers.values()
                .forEach(courier -> courier.nextBookmark(Duration.ZERO, now).ifPresent(unwritten::add));
        write(List.of());
    }

    private void write(List<String> forgottenKeys) {
        if (!gone.isEmpty()) {
            outbox.disable(Map.copyOf(gone));
            gone.clear();
        }
        if (!unwritten.isEmpty() || !forgottenKeys.isEmpty()) {
            outbox.write(List.copyOf(unwritten), forgottenKeys);
            unwritten.clear();
        }
    }

    private void note(Delivery outcome) {
        unwritten.add(outcome);
        onOutcome.accept(outcome);
    }
}
