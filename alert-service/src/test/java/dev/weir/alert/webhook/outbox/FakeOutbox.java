package dev.weir.alert.webhook.outbox;

import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The outbox in memory. */
final class FakeOutbox implements Outbox, Outbox.View {
    double writeFailureRate;
    int writes;
    int bookmarksWritten;

    private final Map<String, Stored> endpoints = new HashMap<>();
    private final Random random;
    private long logOffset;
    private long lookedAt;

    private static final class Stored {
        final Map<String, Delivery> deliveries = new LinkedHashMap<>();
        Endpoint endpoint;
        Bookmark bookmark;
        long logOffset;

        long count(Delivery.Stage stage) {
            return deliveries.values().stream()
                    .filter(one -> one.stage() == stage)
                    .count();
        }
    }

    FakeOutbox(Random random) {
        this.random = random;
    }

    void put(Endpoint endpoint) {
        touch(endpoint.id()).endpoint = endpoint;
    }

    /** A null reason enables it. */
    void setDisabled(String id, String reason) {
        Endpoint old = endpoints.get(id).endpoint;
        EndpointChange.Disabled disabled = reason == null ? null : new EndpointChange.Disabled(id, "weir", reason);
        put(new Endpoint(old.registered(), old.createdAt(), null, null, disabled));
    }

    Endpoint endpoint(String id) {
        return endpoints.get(id).endpoint;
    }

    void changeDeliveries(String id, UnaryOperator<Delivery> change) {
        touch(id).deliveries.replaceAll((key, delivery) -> change.apply(delivery));
    }

    List<Delivery> with(Delivery.Status status) {
        return endpoints.values().stream()
                .flatMap(stored -> stored.deliveries.values().stream())
                .filter(delivery -> delivery.status() == status)
                .toList();
    }

    @Override
    public boolean hasMoved() {
        return lookedAt != logOffset;
    }

    @Override
    public <T> Optional<T> look(Function<View, T> looking) {
        lookedAt = logOffset;
        return Optional.of(looking.apply(this));
    }

    @Override
    public List<EndpointRow> changedAfter(long offset) {
        return endpoints.values().stream()
                .filter(stored -> stored.logOffset > offset)
                .map(stored -> new EndpointRow(
                        stored.endpoint.id(),
                        stored.endpoint,
                        stored.bookmark,
                        stored.count(Delivery.Stage.WAITING),
                        stored.count(Delivery.Stage.FAILING),
                        0,
                        0,
                        stored.logOffset))
                .toList();
    }

    @Override
    public List<Delivery> due(String endpointId, Instant by, int limit) {
        return queue(endpointId)
                .filter(one -> !one.dueAt().isAfter(by))
                .limit(limit)
                .toList();
    }

    @Override
    public Instant nextDue(String endpointId, Instant after) {
        return queue(endpointId)
                .map(Delivery::dueAt)
                .filter(after::isBefore)
                .findFirst()
                .orElse(Instant.MAX);
    }

    @Override
    public List<String> surplus(EndpointRow row) {
        return List.of();
    }

    @Override
    public List<Delivery> unseen(Collection<Delivery> found) {
        return found.stream()
                .filter(one -> !endpoints.get(one.endpointId()).deliveries.containsKey(one.id()))
                .toList();
    }

    /** A failed write may have landed in any part. */
    @Override
    public void write(List<? extends OutboxRecord> records, List<String> forgottenKeys) {
        writes++;
        boolean fails = random.nextDouble() < writeFailureRate;
        for (OutboxRecord record : records) {
            if (fails && random.nextBoolean()) {
                continue;
            }
            if (record instanceof Delivery delivery) {
                touch(record.endpointId()).deliveries.put(delivery.id(), delivery);
            } else {
                touch(record.endpointId()).bookmark = (Bookmark) record;
                bookmarksWritten++;
            }
        }
        if (fails) {
            throw new IllegalStateException("outage");
        }
    }

    @Override
    public void disable(Map<String, String> reasons) {
        reasons.forEach(this::setDisabled);
    }

    private Stream<Delivery> queue(String endpointId) {
        return endpoints.get(endpointId).deliveries.values().stream()
                .filter(delivery -> delivery.status() == Delivery.Status.PENDING)
                .sorted(Comparator.comparing(Delivery::dueAt));
    }

    private Stored touch(String id) {
        Stored stored = endpoints.computeIfAbsent(id, unused -> new Stored());
        stored.logOffset = ++logOffset;
        return stored;
    }
}
