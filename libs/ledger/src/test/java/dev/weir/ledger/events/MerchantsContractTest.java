package dev.weir.ledger.events;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.weir.ledger.Databases;
import dev.weir.ledger.follow.Located;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.event.Label;
import dev.weir.model.event.UserIds;
import dev.weir.model.json.Json;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.outcome.LabelChange;
import dev.weir.model.outcome.Maturity;
import dev.weir.samples.DecisionBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Under any scope, both databases answer as a brute-force model does over that scope's events alone. */
class MerchantsContractTest extends LedgerContract {
    private static final String BIG = "big shop/eu";
    private static final String HUB = "192.0.2.1";

    /** Enough for the large merchant's alerts to be a common term. */
    private static final int PAYMENTS = 4_500;

    private final List<Decision> newestFirst = new ArrayList<>();

    @ParameterizedTest
    @EnumSource(Databases.class)
    void aScopeSeesAndCountsItsOwnEventsAndNoOthers(Databases kind) throws Exception {
        open(kind);
        for (int n = 0; n < PAYMENTS; n++) {
            String merchant = n % 10 < 7 ? BIG : n % 10 == 7 ? null : "m" + random.nextInt(5);
            newestFirst.add(decision("t" + n, merchant, "u" + random.nextInt(300), NOW.minusSeconds(n * 3L + 1)));
        }
        Lists.partition(Lists.reverse(newestFirst), 500).forEach(this::writeAll);
        resolve(newestFirst.stream().filter(one -> random.nextInt(20) == 0).toList());

        for (List<String> merchants : List.of(List.of(BIG), List.of("m1"), List.of(BIG, "m2"), List.of("nobody"))) {
            MerchantScope scope = MerchantScope.of(merchants);
            List<Decision> own = newestFirst.stream()
                    .filter(one -> scope.covers(one.event().merchantId()))
                    .toList();
            readWithin(scope, ledger -> {
                assertSearches(ledger, own);
                assertTotals(ledger, own);
                assertExport(ledger, own);
            });
        }
        readWithin(MerchantScope.ALL, ledger -> {
            assertThat(performance(ledger)).containsOnlyKeys("hold", "broken");
            assertThat(statistics(ledger).under(Tally.RULE)).containsOnlyKeys("hold");
            assertThat(performance(ledger.ofMerchant("m1"))).containsOnlyKeys("hold", "broken", "m1/hold");
        });
        readWithin(MerchantScope.of(List.of("m1")), ledger -> {
            assertThat(ledger.find(newestFirst.get(0).key())).isEmpty();
            assertThat(ledger.find(newestFirst.get(0).key(), newestFirst.get(0).time()))
                    .isEmpty();
            assertThat(ledger.ofMerchant(BIG).totals(Field.IP, HUB).counts()).isEmpty();
            assertThat(ledger.totals(Field.MERCHANT_ID, BIG).counts()).isEmpty();
            assertThat(ledger.ownEntities(9)).isEmpty();
            List<EventRow> one = ledger.find(EventFilter.ALL, null, 1).events();
            assertThat(ledger.open(one).next().decision().features()).isEmpty();
            assertThat(ledger.revisions(one.get(0)).next().features()).isEmpty();
        });
    }

    @ParameterizedTest
    @EnumSource(Databases.class)
    void oneUserIdAtTwoMerchantsCanBeTwoPeople(Databases kind) throws Exception {
        open(kind);
        writeAll(List.of(
                decision("1", "a", "u", NOW),
                decision("2", "a", "u", NOW),
                decision("3", "b", "u", NOW),
                decision("4", null, "u", NOW)));

        readWithin(MerchantScope.ALL, ledger -> {
            assertThat(EntityGraph.around(Field.IP, HUB, null, 2, UserIds.PER_MERCHANT, ledger)
                            .nodes())
                    .filteredOn(node -> node.field().equals(Field.USER_ID))
                    .extracting(node -> node.merchantId() + " " + node.events())
                    .containsExactlyInAnyOrder("a 2", "b 1", "null 1");
            assertThat(ledger.ofPerson(Field.USER_ID, "a", UserIds.SHARED)
                            .totals(Field.USER_ID, "u")
                            .count(Tally.EVENTS))
                    .isEqualTo(4);
        });
    }

    @ParameterizedTest
    @EnumSource(Databases.class)
    void aReaderCanGiveWayBeforeEachEventAlsoUnderAFilter(Databases kind) throws Exception {
        open(kind);
        writeAll(List.of(decision("1", "a", "u", NOW), decision("2", "a", "u", NOW), decision("3", "b", "u", NOW)));
        AtomicInteger chances = new AtomicInteger();

        database.read(sql -> {
            try (EventQueries all = new EventQueries(sql, HORIZON, MerchantScope.ALL, chances::incrementAndGet)) {
                EventQueries own = all.ofMerchant("a");
                List<EventRow> found = own.find(EventFilter.ALL, null, 9).events();
                assertThat(chances).hasValue(2);
                assertThat(Lists.newArrayList(own.open(found))).hasSize(2);
                assertThat(chances).hasValue(4);
                return true;
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Databases.class)
    void anImportLabelsNoOtherMerchantsPayment(Databases kind) throws Exception {
        open(kind);
        writeAll(List.of(decision("own", "a", "u", NOW), decision("theirs", "b", "u", NOW)));
        LabelChange fraud = LabelChange.given(Label.FRAUD, NOW.toEpochMilli());
        List<Located<Imported>> batch = Stream.of("own", "theirs")
                .map(id -> new Imported(Event.TRANSACTION, id, NOW, payment(id, "a", "u"), null, fraud))
                .map(past -> new Located<>(past, "weir.events", 0, 0, NOW.toEpochMilli()))
                .toList();
        inWrite(sql -> EventWriter.imported(sql, HORIZON, batch));

        readWithin(
                MerchantScope.ALL,
                ledger -> assertThat(ledger.find(EventFilter.ALL, null, 9).events())
                        .extracting(event -> event.id() + " " + event.label().jsonName())
                        .containsExactlyInAnyOrder("own fraud", "theirs unknown"));
    }

    private void assertSearches(EventQueries ledger, List<Decision> own) {
        Predicate<Decision> held = one -> one.verdict() == Verdict.REVIEW;
        assertFinds(ledger, EventFilter.ALL, own, any -> true);
        assertFinds(ledger, EventFilter.of(Map.of(Field.IP, HUB)).onlyAlerts(null), own, held);
        assertFinds(
                ledger,
                EventFilter.of(Map.of(Field.USER_ID, "u7")),
                own,
                one -> "u7".equals(one.event().userId()));
        assertFinds(
                ledger,
                EventFilter.of(Map.of(Field.MERCHANT_ID, "m2")),
                own,
                one -> "m2".equals(one.event().merchantId()));
        assertFinds(
                ledger, EventFilter.ALL.onlyAlerts(AlertStatus.FRAUD), own, held.and(one -> frauds.contains(one.id())));
        for (String rule : List.of("broken", BIG + "/hold")) {
            EventFilter filter =
                    new EventFilter(Map.of(), null, null, null, rule, null, null, false, null, null, null, null);
            assertFinds(ledger, filter, own, one -> has(one, rule));
        }
    }

    private static void assertFinds(
            EventQueries ledger, EventFilter filter, List<Decision> own, Predicate<Decision> wanted) {
        List<String> found = new ArrayList<>();
        Place next = null;
        do {
            EventQueries.Found page = ledger.find(filter, next, 900);
            page.events().forEach(event -> found.add(event.id()));
            next = page.resumeBelow();
        } while (next != null);
        assertThat(found)
                .as("%s", filter)
                .isEqualTo(own.stream().filter(wanted).map(Decision::id).toList());
    }

    private void assertTotals(EventQueries ledger, List<Decision> own) {
        Tally hub = ledger.totals(Field.IP, HUB);
        assertThat(hub.count(Tally.EVENTS)).isEqualTo(own.size());
        assertThat(hub.count(Tally.FRAUD))
                .isEqualTo(own.stream().filter(one -> frauds.contains(one.id())).count());
        assertThat(ledger.totals(Field.USER_ID, "u7").count(Tally.EVENTS))
                .isEqualTo(own.stream()
                        .filter(one -> "u7".equals(one.event().userId()))
                        .count());

        Tally statistics = statistics(ledger);
        Map<String, RulePerformance> rules = performance(ledger);
        assertThat(statistics.count(Tally.FINGERPRINT + Tally.NO_DEVICE)).isEqualTo(own.size());
        for (String rule : List.of("hold", BIG + "/hold", "m1/hold", "broken")) {
            long reasons = own.stream().filter(one -> has(one, rule)).count();
            List<Long> expected = rule.equals("broken") ? List.of(0L, reasons) : List.of(reasons, 0L);
            RulePerformance score = rules.get(rule);
            assertThat(score == null ? List.of(0L, 0L) : List.of(score.hits(), score.errors()))
                    .as(rule)
                    .isEqualTo(expected);
            assertThat(List.of(statistics.count(Tally.RULE + rule), statistics.count(Tally.FAILED + rule)))
                    .as(rule)
                    .isEqualTo(expected);
        }
    }

    private static void assertExport(EventQueries ledger, List<Decision> own) {
        List<String> found = new ArrayList<>();
        Place next = Place.before(0);
        while (next != null) {
            List<EventRow> page = ledger.from(next, NOW.toEpochMilli(), 301);
            page.stream().limit(300).forEach(event -> found.add(event.id()));
            next = page.size() > 300 ? page.get(300).place() : null;
        }
        assertThat(found).isEqualTo(Lists.transform(Lists.reverse(own), Decision::id));
    }

    private static boolean has(Decision decision, String rule) {
        return decision.reasons().stream().anyMatch(reason -> reason.ruleName().equals(rule));
    }

    private static Tally statistics(EventQueries ledger) {
        return ledger.minutes(0, Long.MAX_VALUE).values().stream().reduce(Tally.empty(), Tally::add);
    }

    /** The period ends within a minute, whose events are read one by one. */
    private static Map<String, RulePerformance> performance(EventQueries ledger) {
        return ledger.performance(null, NOW.minusMillis(1), new Maturity(Duration.ZERO, 0))
                .rules();
    }

    private Decision decision(String id, String merchant, String user, Instant time) {
        List<Decision.Reason> reasons = new ArrayList<>();
        if (random.nextInt(5) > 0) {
            String owner = random.nextBoolean() ? merchant : null;
            reasons.add(new Decision.Reason("hold", null, Verdict.REVIEW, null, Map.of(), null, List.of(), owner));
        }
        Verdict verdict = reasons.isEmpty() ? Verdict.ALLOW : Verdict.REVIEW;
        if (random.nextInt(9) == 0) {
            reasons.add(new Decision.Reason("broken", null, null, null, Map.of(), "divided by zero"));
        }
        return new DecisionBuilder(payment(id, merchant, user))
                .time(time)
                .verdict(verdict)
                .reasons(reasons)
                .features(Map.of("n", 1))
                .build();
    }

    private static Event payment(String id, String merchant, String user) {
        ObjectNode json =
                Json.MAPPER.valueToTree(Map.of("id", id, "amount", 5, "currency", "USD", "userId", user, "ip", HUB));
        if (BIG.equals(merchant)) {
            json.putObject("entities").put("phone", user);
        }
        return EVENTS.read(json.put("merchantId", merchant), Event.TRANSACTION);
    }

    private void writeAll(List<Decision> decisions) {
        write(Lists.transform(decisions, one -> logged(one, 0)));
    }
}
