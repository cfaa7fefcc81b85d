package dev.weir.bench.ledger;

import static dev.weir.bench.report.WrongAnswerException.check;

import dev.weir.ledger.events.EntityGraph;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.events.RulePerformance;
import dev.weir.ledger.events.Tally;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Field;
import dev.weir.model.event.UserIds;
import dev.weir.model.outcome.Maturity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** The reads behind an analyst's pages. Each is of a random place in a ledger of this size, and checks its answer. */
final class AnalystReads {
    private static final int QUEUE_PAGE = 50;
    private static final int EXPORT_PAGE = 500;
    private static final int ENTITY_PAGE = 1_000;
    /** A shopper and two neighbours on each side. */
    private static final int SHOPPERS_WITHIN_THREE = 5;

    private final long payments;

    interface Page {
        void read(EventQueries ledger, SplittableRandom random);
    }

    AnalystReads(long payments) {
        this.payments = payments;
    }

    Map<String, Page> all() {
        Map<String, Page> pages = new LinkedHashMap<>();
        pages.put("a page of the queue", this::queue);
        pages.put("a search by id", this::search);
        pages.put(
                "a card's page",
                (ledger, random) -> entity(ledger, Field.CARD_ID, anyCard(random), Payments.PER_SHOPPER));
        pages.put(
                "the largest merchant's page",
                (ledger, random) -> entity(ledger, Field.MERCHANT_ID, Payments.BIG_MERCHANT, payments / 10));
        pages.put("a graph of depth 3", this::graph);
        pages.put("a page of the largest merchant's queue", this::merchantsQueue);
        pages.put("a page of its export", this::merchantsExport);
        pages.put("its statistics and its rules", (ledger, random) -> merchantsFigures(ledger));
        pages.put(
                "its payments from one country",
                (ledger, random) -> ledger.ofMerchant(Payments.BIG_MERCHANT)
                        .find(
                                EventFilter.of(Map.of(Field.COUNTRY, "US")),
                                placeOf(random.nextLong(payments)),
                                QUEUE_PAGE));
        return pages;
    }

    private void queue(EventQueries ledger, SplittableRandom random) {
        long below = random.nextLong(payments);
        Place after = placeOf(below);
        checkIds(
                ledger,
                ledger.find(EventFilter.ALL.onlyAlerts(AlertStatus.OPEN), after, QUEUE_PAGE)
                        .events(),
                LongStream.iterate(below - 1, n -> n >= 0, n -> n - 1)
                        .filter(Payments::isAlert)
                        .limit(QUEUE_PAGE));
    }

    private void merchantsQueue(EventQueries ledger, SplittableRandom random) {
        long below = random.nextLong(payments);
        checkIds(
                ledger,
                ledger.ofMerchant(Payments.BIG_MERCHANT)
                        .find(EventFilter.ALL.onlyAlerts(AlertStatus.OPEN), placeOf(below), QUEUE_PAGE)
                        .events(),
                LongStream.iterate(below - 1, n -> n >= 0, n -> n - 1)
                        .filter(n -> Payments.isOfBigMerchant(n) && Payments.isAlert(n))
                        .limit(QUEUE_PAGE));
    }

    private void merchantsExport(EventQueries ledger, SplittableRandom random) {
        long first = random.nextLong(payments);
        checkIds(
                ledger,
                ledger.ofMerchant(Payments.BIG_MERCHANT).from(placeOf(first), Long.MAX_VALUE, EXPORT_PAGE),
                LongStream.range(first, payments)
                        .filter(Payments::isOfBigMerchant)
                        .limit(EXPORT_PAGE));
    }

    private void merchantsFigures(EventQueries ledger) {
        EventQueries own = ledger.ofMerchant(Payments.BIG_MERCHANT);
        Tally all = own.minutes(0, Long.MAX_VALUE).values().stream().reduce(Tally.empty(), Tally::add);
        long held = all.count(Tally.VERDICT + Verdict.REVIEW);
        check("a merchant's events", held + all.count(Tally.VERDICT + Verdict.ALLOW), payments / 10);
        check(
                "a rule's hits",
                own.performance(null, null, new Maturity(Duration.ZERO, 0)).rules().values().stream()
                        .mapToLong(RulePerformance::hits)
                        .sum(),
                held);
    }

    private static Place placeOf(long number) {
        return Place.before(Payments.START.toEpochMilli() + number);
    }

    /** As the console does, it also tries the text as every kind of entity. */
    private void search(EventQueries ledger, SplittableRandom random) {
        long number = random.nextLong(payments);
        String id = Payments.id(number);
        Field.BUILT_IN_ENTITIES.forEach(
                field -> check("events of no entity", ledger.totals(field, id).count(Tally.EVENTS), 0));
        checkIds(ledger, ledger.find(EventFilter.ofId(null, id), null, 100).events(), LongStream.of(number));
    }

    private static void entity(EventQueries ledger, Field field, String value, long events) {
        check("an entity's events", ledger.totals(field, value).count(Tally.EVENTS), events);
        List<EventRow> newest = ledger.find(EventFilter.of(Map.of(field, value)), null, ENTITY_PAGE)
                .events();
        check("an entity's listed events", newest.size(), Math.min(events, ENTITY_PAGE));
    }

    private void graph(EventQueries ledger, SplittableRandom random) {
        long shoppers =
                EntityGraph.around(Field.CARD_ID, anyCard(random), null, 3, UserIds.SHARED, ledger).nodes().stream()
                        .filter(node -> node.field().equals(Field.USER_ID) && node.events() == Payments.PER_SHOPPER)
                        .count();
        check("shoppers in a graph", shoppers, SHOPPERS_WITHIN_THREE);
    }

    private String anyCard(SplittableRandom random) {
        return Payments.card(random.nextLong(2, payments / Payments.PER_SHOPPER - 2));
    }

    private static void checkIds(EventQueries ledger, List<EventRow> found, LongStream expected) {
        List<String> ids = new ArrayList<>();
        ledger.open(found).forEachRemaining(event -> ids.add(event.decision().id()));
        check(
                "pages with other events than the right ones",
                ids.equals(expected.mapToObj(Payments::id).toList()) ? 0 : 1,
                0);
    }
}
