package dev.weir.alert.webhook.store;

import static dev.weir.alert.webhook.outbox.Delivery.Status.DELIVERED;
import static dev.weir.alert.webhook.outbox.Delivery.Status.FAILED;
import static dev.weir.alert.webhook.outbox.Delivery.Status.PENDING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import dev.weir.alert.TestLedger;
import dev.weir.alert.ledger.Owners;
import dev.weir.alert.webhook.Samples;
import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.endpoint.Subscription;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.outbox.Bookmark;
import dev.weir.alert.webhook.outbox.Delivery;
import dev.weir.alert.webhook.outbox.EndpointRow;
import dev.weir.alert.webhook.outbox.Outbox;
import dev.weir.alert.webhook.outbox.OutboxRecord;
import dev.weir.ledger.Database;
import dev.weir.ledger.events.EventWriter;
import dev.weir.ledger.events.Horizon;
import dev.weir.ledger.follow.Located;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Label;
import dev.weir.model.json.Json;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The webhooks' tables, in both databases. */
@ParameterizedClass
@ValueSource(strings = {"sqlite", "postgresql"})
class OutboxContractTest {
    private static final String ID = "wh_1";
    private static final EndpointChange.Registered REGISTERED = new EndpointChange.Registered(
            ID,
            "admin",
            "shop",
            Format.STANDARD,
            "https://shop.example",
            "订单 \0 'x'",
            Subscription.DEFAULT,
            "url",
            "secret",
            Map.of(0, 17L),
            5L,
            null);

    private final WebhookProjection projection = new WebhookProjection();
    private final List<Located<WebhookProjection.Update>> unapplied = new ArrayList<>();

    @Parameter
    String kind;

    private Database database;
    private long nextOffset;

    @BeforeEach
    void registerAnEndpoint(@TempDir Path scratch) {
        database = TestLedger.open(kind, scratch);
        change(REGISTERED);
    }

    @AfterEach
    void close() {
        if (database != null) {
            database.close();
        }
    }

    @Test
    void eachChangeSetsOnlyItsOwnPartOfAnEndpoint() {
        EndpointChange.Rotated rotated = new EndpointChange.Rotated(ID, "admin", "new", "secret", Samples.TIME);
        EndpointChange.Disabled disabled = new EndpointChange.Disabled(ID, "weir", "HTTP 410");
        change(disabled);
        change(rotated);
        assertThat(row().endpoint()).isEqualTo(new Endpoint(REGISTERED, Samples.TIME, rotated, null, disabled));
        EndpointChange.OverlapEnded ended = new EndpointChange.OverlapEnded(ID, "admin", Samples.TIME);
        change(ended);
        change(new EndpointChange.Enabled(ID, "admin"));
        assertThat(row().endpoint()).isEqualTo(new Endpoint(REGISTERED, Samples.TIME, rotated, ended, null));
    }

    @Test
    void whatTheFirstReleaseStoredOpens() throws Exception {
        List<String> stored = Resources.readLines(Resources.getResource("stored/control.jsonl"), UTF_8);
        Map<String, String> keys = Map.of("delivery", Delivery.key(ID, "msg_1"), "bookmark", Bookmark.key(ID));
        for (String record : stored) {
            String name = Samples.json(record).path("kind").asText().replaceAll("webhook-|\\.v1", "");
            if (record.contains(ID) && !name.equals("deleted")) {
                append(keys.getOrDefault(name, EndpointChange.KEY_PREFIX + ID + "/" + name), record.getBytes(UTF_8));
            }
        }
        EndpointRow row = row();
        assertThat(row.isEnabled()).isTrue();
        assertThat(row.endpoint().registered().description()).isEqualTo("Orders");
        assertThat(row.endpoint().rotated().previousUntil()).isEqualTo("2027-01-05T09:30:00Z");
        assertThat(row.bookmark().offsets()).isEqualTo(Map.of(1, 10L));
        List<Delivery> due = read(ledger -> ledger.due(ID, Samples.TIME.plusSeconds(4), 10));
        assertThat(due).extracting(Delivery::id).containsExactly("msg_1");
    }

    @Test
    void theLogTheQueueAndTheCountsShowEachDeliverysLatestRecord() {
        Random random = new Random(1);
        Map<String, Delivery> latest = new LinkedHashMap<>();
        for (int i = 0; i < 600; i++) {
            Delivery delivery = delivery(
                    "tx_" + random.nextInt(40),
                    1,
                    i,
                    List.of(PENDING, DELIVERED, FAILED).get(random.nextInt(3)),
                    random.nextInt(9));
            latest.remove(delivery.id());
            if (random.nextInt(5) == 0) {
                append(delivery.key(), null);
            } else {
                store(delivery);
                latest.put(delivery.id(), delivery);
            }
            if (random.nextInt(30) == 0) {
                apply();
            }
        }
        List<Delivery> all = List.copyOf(latest.values());
        Function<Delivery.Status, List<Delivery>> with =
                status -> all.stream().filter(one -> one.status() == status).toList();

        assertThat(log()).isEqualTo(Lists.reverse(all));
        assertThat(log(Delivery.Stage.FAILED)).isEqualTo(Lists.reverse(with.apply(FAILED)));
        assertThat(row().pending()).isEqualTo(with.apply(PENDING).size());
        assertThat(row().failing())
                .isPositive()
                .isEqualTo(with.apply(PENDING).stream()
                        .filter(one -> one.failures() > 0)
                        .count());
        assertThat(row().delivered()).isEqualTo(with.apply(DELIVERED).size());
        assertThat(row().failed()).isEqualTo(with.apply(FAILED).size());
        Instant now = Samples.TIME.plusSeconds(4);
        List<Delivery> queue = with.apply(PENDING).stream()
                .sorted(Comparator.comparing(Delivery::dueAt))
                .toList();
        List<Delivery> due = read(ledger -> ledger.due(ID, now, 100));
        assertThat(due)
                .isNotEmpty()
                .isEqualTo(
                        queue.stream().filter(one -> !one.dueAt().isAfter(now)).toList());
        Instant next = read(ledger -> ledger.nextDue(ID, now));
        assertThat(next).isEqualTo(queue.get(due.size()).dueAt());
    }

    @Test
    void onlyTheOldestFinishedDeliveriesAreSurplus() {
        store(delivery("waiting", 1, 0, PENDING, 0));
        store(delivery("failed", 1, 0, FAILED, 0));
        for (int i = 0; i < Outbox.MAX_FINISHED + 2; i++) {
            store(delivery("tx_" + i, 1, i, DELIVERED, 0));
        }
        EndpointRow row = row();
        List<String> surplus = read(ledger -> ledger.surplus(row));
        assertThat(surplus).containsExactly(Delivery.key(ID, "msg_tx_0_1"), Delivery.key(ID, "msg_tx_1_1"));
    }

    @Test
    void aDeletedEndpointStaysUntilNothingOfItIsLeftOnTheTopic() {
        Delivery late = delivery("a", 1, 0, PENDING, 0);
        change(new EndpointChange.Deleted(ID, "admin"));
        EndpointRow deleted = row();
        assertThat(deleted.endpoint()).isNull();
        List<String> left = read(ledger -> ledger.surplus(deleted));
        assertThat(left).containsExactly(Bookmark.key(ID));

        append(Bookmark.key(ID), null);
        assertThat(rows()).isEmpty();

        store(late);
        assertThat(row().endpoint()).isNull();
        left = read(ledger -> ledger.surplus(deleted));
        assertThat(left).containsExactly(late.key());
        append(late.key(), null);
        assertThat(rows()).isEmpty();
    }

    @Test
    void aRevisionIsUnseenUnlessTheOutboxOrTheLedgerHasAnEarlierCopy() {
        store(delivery("queued", 1, 3, DELIVERED, 0));
        decide("a", 1, 10);
        decide("a", 2, 11);
        decide("b", 1, 12);
        List<Delivery> fresh = List.of(
                delivery("b", 1, 12, PENDING, 0), delivery("a", 3, 23, PENDING, 0), delivery("c", 1, 24, PENDING, 0));
        List<Delivery> polled = new ArrayList<>(fresh);
        polled.add(delivery("queued", 1, 20, PENDING, 0));
        polled.add(delivery("a", 1, 21, PENDING, 0));
        polled.add(delivery("a", 2, 22, PENDING, 0));
        List<Delivery> unseen = read(ledger -> ledger.unseen(polled));
        assertThat(unseen).isEqualTo(fresh);

        Notice.Resolved fraud = new Notice.Resolved(Samples.TIME, AlertStatus.FRAUD, Label.FRAUD);
        List<Delivery> resolution = List.of(Delivery.resolved(
                ID,
                new Delivery.Subject("transaction", "a", 1, Verdict.REVIEW, null, 0, 99, fraud),
                Samples.TIME,
                Samples.TIME));
        unseen = read(ledger -> ledger.unseen(resolution));
        assertThat(unseen).isEqualTo(resolution);
        store(resolution.get(0));
        unseen = read(ledger -> ledger.unseen(resolution));
        assertThat(unseen).isEmpty();
    }

    @Test
    void endpointsAreFoundByTheirOwnersInTheOrderOfTheLog() {
        change(new EndpointChange.Registered(
                "wh_0",
                "admin",
                null,
                Format.SLACK,
                "origin",
                null,
                Subscription.DEFAULT,
                "url",
                null,
                Map.of(),
                null,
                null));
        change(new EndpointChange.Disabled(ID, "admin", "by admin"));
        Function<Owners, List<String>> ids = owners -> read(ledger -> ledger.endpoints(owners, -1, 10)).stream()
                .map(placed -> placed.endpoint().id())
                .toList();

        assertThat(ids.apply(Owners.ALL)).containsExactly(ID, "wh_0");
        assertThat(ids.apply(Owners.exactly("shop"))).containsExactly(ID);
        assertThat(ids.apply(Owners.exactly(null))).containsExactly("wh_0");
        assertThat(ids.apply(Owners.NONE)).isEmpty();
        List<OutboxQueries.Tally> tallies = read(OutboxQueries::tallies);
        assertThat(tallies)
                .containsExactlyInAnyOrder(
                        new OutboxQueries.Tally(ID, false, false, 0), new OutboxQueries.Tally("wh_0", false, true, 0));
        List<EndpointRow> changed = read(ledger -> ledger.changedAfter(1));
        assertThat(changed).extracting(EndpointRow::id).containsExactly(ID);
    }

    @Test
    void theLeaseChangesHandsOnlyWhenItIsReleasedOrItsBeatStops() {
        apply();
        Lease first = new Lease(database);
        Lease second = new Lease(database);
        assertThat(first.claim()).isTrue();
        assertThat(first.claim()).as("its own, which it could not release").isTrue();

        for (int round = 0; round < 2 * Lease.TERM_ROUNDS; round++) {
            assertThat(first.renew()).isTrue();
            assertThat(second.claim()).isFalse();
        }
        for (int round = 1; round < Lease.TERM_ROUNDS; round++) {
            assertThat(second.claim()).isFalse();
        }
        assertThat(second.claim()).isTrue();

        assertThat(first.renew()).isFalse();
        first.release();
        List<Boolean> held = read(ledger -> List.of(ledger.holds(first), ledger.holds(second)));
        assertThat(held).containsExactly(false, true);
        second.release();
        assertThat(first.claim()).isTrue();
    }

    private static Delivery delivery(String event, int revision, long offset, Delivery.Status status, int dueSecond) {
        return new Delivery(
                ID,
                "msg_" + event + "_" + revision,
                Notice.Type.CREATED,
                Samples.TIME,
                new Delivery.Subject("transaction", event, revision, Verdict.REVIEW, null, 0, offset, null),
                null,
                null,
                status,
                Samples.TIME,
                Samples.TIME.plusSeconds(dueSecond),
                dueSecond % 2,
                List.of());
    }

    private void decide(String event, int revision, long offset) {
        Decision decision = Samples.decided("transaction", event, revision, Verdict.REVIEW, null)
                .decision();
        EventWriter.Revision copy = new EventWriter.Revision(decision, "hash", Json.bytes(decision));
        Horizon horizon = new Horizon(Clock.fixed(Samples.TIME, ZoneOffset.UTC), Duration.ofDays(1));
        database.write(EventWriter.LOCK, sql -> {
            EventWriter.decided(sql, horizon, List.of(new Located<>(copy, "", 0, offset, Samples.TIME.toEpochMilli())));
            return true;
        });
    }

    private void change(EndpointChange change) {
        append(change.newKey(), Wire.write(change));
    }

    private void store(OutboxRecord record) {
        append(record.key(), Wire.write(record));
    }

    private void append(String key, byte[] value) {
        String topic = Topic.CONTROL.topicName();
        long offset = nextOffset++;
        try {
            WebhookProjection.Update update = projection.read(new ConsumerRecord<>(topic, 0, offset, key, value));
            unapplied.add(new Located<>(update, topic, 0, offset, Samples.TIME.toEpochMilli() + offset));
        } catch (UnreadableRecordException e) {
            throw new AssertionError(new String(value, UTF_8), e);
        }
    }

    private void apply() {
        for (List<Located<WebhookProjection.Update>> batch : Lists.partition(unapplied, 2_000)) {
            database.write(projection.lock(), sql -> {
                projection.apply(batch, sql);
                return true;
            });
        }
        unapplied.clear();
    }

    private <T> T read(Function<OutboxQueries, T> reading) {
        apply();
        return database.read(sql -> reading.apply(new OutboxQueries(sql)));
    }

    private List<EndpointRow> rows() {
        return read(ledger -> ledger.changedAfter(-1));
    }

    private EndpointRow row() {
        return read(ledger -> ledger.endpoint(ID)).orElseThrow();
    }

    /** In pages of three. */
    private List<Delivery> log(Delivery.Stage... stages) {
        return read(ledger -> {
            List<Delivery> all = new ArrayList<>();
            List<OutboxQueries.Logged> page = ledger.log(ID, Set.of(stages), null, 3);
            while (!page.isEmpty()) {
                page.forEach(logged -> all.add(logged.delivery()));
                page = ledger.log(ID, Set.of(stages), page.get(page.size() - 1).offset(), 3);
            }
            return all;
        });
    }
}
