package dev.weir.ledger.events;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.weir.ledger.Database;
import dev.weir.ledger.Databases;
import dev.weir.ledger.follow.Located;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.label.Aftermath;
import dev.weir.ledger.review.Activity;
import dev.weir.ledger.review.AlertAction;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.ledger.review.Condition;
import dev.weir.ledger.review.EventAt;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.event.Label;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import dev.weir.model.outcome.LabelChange;
import dev.weir.model.outcome.LabelState;
import dev.weir.model.outcome.Link;
import dev.weir.model.outcome.Maturity;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Labels, outcomes and the figures of rules are a brute-force model's in both databases, in any order of arrival. */
class LabelsContractTest {
    private static final Instant NOW = Instant.parse("2027-03-01T12:00:00Z");
    private static final Horizon HORIZON = new Horizon(Clock.fixed(NOW, ZoneOffset.UTC), Duration.ofDays(30));
    private static final Field PHONE = Field.own("phone");
    private static final List<String> OUTCOMES = List.of("approval", "chargeback", "chargeback_reversal");

    private final Random random = new Random(1);
    private final List<Decision> payments = new ArrayList<>();
    private final List<Located<EventWriter.Revision>> decided = new ArrayList<>();
    private final List<Located<Imported>> imported = new ArrayList<>();
    private final List<Located<AlertAction>> actions = new ArrayList<>();
    private final Map<String, LabelState> labels = new HashMap<>();
    private final Map<String, List<String>> outcomes = new HashMap<>();
    private Database database;

    @AfterEach
    void close() {
        if (database != null) {
            database.close();
        }
    }

    @ParameterizedTest
    @EnumSource(Databases.class)
    void allFollowsFromOutcomesAndResolutions(Databases kind, @TempDir Path scratch) throws Exception {
        database = kind.create(scratch);
        IntStream.range(0, 700).forEach(this::invent);
        List<Consumer<Handle>> steps = new ArrayList<>();
        Collections.shuffle(decided, random);
        Lists.partition(decided, 150).forEach(some -> steps.add(sql -> EventWriter.decided(sql, HORIZON, some)));
        Lists.partition(imported, 50).forEach(some -> steps.add(sql -> EventWriter.imported(sql, HORIZON, some)));
        steps.addAll(List.copyOf(steps));
        Collections.shuffle(steps, random);
        steps.add(2, sql -> EventWriter.acted(sql, HORIZON, actions));
        steps.forEach(this::inWrite);
        assertThat(database.<Boolean>write(EventWriter.LOCK, sql -> EventWriter.linkEarlier(sql, HORIZON, 999)))
                .isFalse();

        for (Decision payment : payments) {
            Aftermath found = read(ledger -> ledger.aftermath(Place.of(payment.key(), payment.time())));
            assertThat(found.label()).isEqualTo(Aftermath.of(stateOf(payment)).label());
            assertThat(found.resolution()).isEqualTo(Aftermath.Resolved.of(stateOf(payment)));
            assertThat(found.outcomes()).extracting(Aftermath.Outcome::id).isEqualTo(outcomes.get(payment.id()));
        }
        Map<String, LabelState> logged = new HashMap<>();
        owed().forEach(label -> logged.put(
                label.event().id(),
                logged.getOrDefault(label.event().id(), LabelState.NONE).after(label.change())));
        assertThat(logged).isEqualTo(labels);
        assertThat(owed()).isEmpty();
        assertEntity(Field.MERCHANT_ID, "m0");
        assertEntity(PHONE, "p7");
        assertThat(this.<List<Field>>read(ledger -> ledger.ownEntities(9))).containsExactly(PHONE);
        for (int n = 0; n < 30; n++) {
            List<Instant> times =
                    Stream.generate(this::nearAPayment).limit(2).sorted().toList();
            assertPerformance(
                    n == 0 ? null : times.get(0),
                    n < 2 ? null : times.get(1),
                    n % 3 == 2 ? "m1" : null,
                    new Maturity(Duration.ZERO, nearAPayment().toEpochMilli()));
        }

        Expiry.step(database, new Horizon(Clock.offset(HORIZON.clock(), Duration.ofDays(40)), HORIZON.span()));
        for (String table : List.of("labels", "outcomes", "own_entities", "tallies")) {
            assertThat(database.<Long>read(sql -> sql.select("SELECT count(*) FROM " + table)
                            .mapTo(Long.class)
                            .one()))
                    .as(table)
                    .isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(Databases.class)
    void ofTwoRacingActionsTheLaterIsVoid(Databases kind, @TempDir Path scratch) throws Exception {
        database = kind.create(scratch);
        Decision payment = decide(payment("allowed", 0), NOW, Verdict.ALLOW, List.of(), List.of(), null);
        List<EventAt> named = List.of(new EventAt(payment.type(), payment.id(), NOW));
        Condition untouched = new Condition(AlertStatus.OPEN, "");
        act(new AlertAction.Resolved(named, AlertStatus.FRAUD, null, "ada", untouched), NOW);
        act(new AlertAction.Resolved(named, AlertStatus.LEGITIMATE, null, "bob", untouched), NOW);
        act(new AlertAction.Commented(named, "Mine", "bob", new Condition(null, "bob")), NOW);
        inWrite(sql -> EventWriter.decided(sql, HORIZON, decided));

        inWrite(sql -> assertThat(EventWriter.acted(sql, HORIZON, actions)).containsExactly(actions.get(0)));

        EventRow row = read(ledger -> ledger.find(payment.key()).orElseThrow());
        assertThat(row.label()).isEqualTo(Label.FRAUD);
        assertThat(row.review()).isNull();
        assertThat(owed()).extracting(label -> label.change().label()).containsExactly(Label.FRAUD);
        assertThat(this.<List<String>>read(ledger -> {
                    try (Stream<Activity> activity = ledger.activity(row)) {
                        return activity.map(Activity::actor).toList();
                    }
                }))
                .containsExactly("ada");
    }

    @ParameterizedTest
    @EnumSource(Databases.class)
    void aSecondImportBringsItsLabelAndTooManyOutcomesSaySo(Databases kind, @TempDir Path scratch) throws Exception {
        database = kind.create(scratch);
        Event payment = payment("past", 0);
        Instant time = NOW.minus(Duration.ofDays(9));
        LabelChange fraud = LabelChange.given(Label.FRAUD, time.toEpochMilli() + 5);
        importPast(payment, time, null, null);
        for (int n = 0; n <= Aftermath.MAX_OUTCOMES; n++) {
            importPast(outcome("refund", "r" + n, payment), time.plusSeconds(n), new Link(time, List.of()), null);
        }
        inWrite(sql -> EventWriter.imported(sql, HORIZON, imported));
        importPast(payment, time, null, fraud);
        importPast(payment("past", 1), time, null, LabelChange.given(Label.LEGITIMATE, NOW.toEpochMilli()));
        inWrite(sql -> EventWriter.imported(sql, HORIZON, imported));

        Aftermath found = read(ledger -> ledger.aftermath(Place.of(new EventKey(Event.TRANSACTION, "past"), time)));
        assertThat(found.outcomes()).hasSize(Aftermath.MAX_OUTCOMES).first().hasFieldOrPropertyWithValue("id", "r0");
        assertThat(found.outcomesTruncated()).isTrue();
        assertThat(owed()).containsExactly(new Input.Labelled(payment, time, fraud));
        assertThat(Json.text(Aftermath.NONE)).isEqualTo("{}");
    }

    @ParameterizedTest
    @EnumSource(Databases.class)
    void aRowWithFewerFieldsLabelsItsPaymentAndARepeatedOutcomeFindsIt(Databases kind, @TempDir Path scratch)
            throws Exception {
        database = kind.create(scratch);
        Instant time = NOW.minus(Duration.ofDays(9));
        Event live = payment("live", 0);
        decide(live, time, Verdict.ALLOW, List.of(), List.of(), null);
        inWrite(sql -> EventWriter.decided(sql, HORIZON, decided));
        Event past = payment("past", 0);
        Event chargeback = outcome("chargeback", "c", past);
        importPast(chargeback, time.plusSeconds(9), Link.NO_PAYMENT, null);
        inWrite(sql -> EventWriter.imported(sql, HORIZON, imported));

        LabelChange fraud = LabelChange.given(Label.FRAUD, time.plusSeconds(9).toEpochMilli());
        Event bare = event(Map.of("type", Event.TRANSACTION, "id", "live", "amount", new BigDecimal("1.00")));
        importPast(bare, time.minusSeconds(1), null, fraud);
        importPast(past, time, null, null);
        importPast(chargeback, time.plusSeconds(9), new Link(time, List.of()), null);
        inWrite(sql -> EventWriter.imported(sql, HORIZON, imported));

        assertThat(owed())
                .containsExactlyInAnyOrder(
                        new Input.Labelled(live, time, fraud), new Input.Labelled(past, time, fraud));
    }

    @ParameterizedTest
    @EnumSource(Databases.class)
    void otherEventsBlurNoFigureOfARule(Databases kind, @TempDir Path scratch) throws Exception {
        database = kind.create(scratch);
        Instant time = NOW.minusSeconds(600);
        Event payment = payment("paid", 6);
        Event login = event(Map.of("type", "login", "id", "in"));
        decide(payment, time, Verdict.BLOCK, List.of("any"), List.of(), null);
        decide(login, time, Verdict.ALLOW, List.of(), List.of(), null);
        decide(
                outcome("refund", "r", payment),
                time,
                Verdict.BLOCK,
                List.of("any", "refunds"),
                List.of(),
                Link.NO_PAYMENT);
        List<EventAt> named = List.of(new EventAt(payment.type(), "paid", time), new EventAt("login", "in", time));
        act(new AlertAction.Resolved(named, AlertStatus.FRAUD, null, "ada", null), NOW);
        inWrite(sql -> EventWriter.decided(sql, HORIZON, decided));
        inWrite(sql -> EventWriter.acted(sql, HORIZON, actions));

        RulePerformance.Period period = read(ledger -> ledger.performance(null, null, new Maturity(Duration.ZERO, 0)));

        RulePerformance any = period.rules().get("any");
        assertThat(List.of(any.hits(), any.fraud(), any.unlabelled(), period.fraud()))
                .containsExactly(2L, 1L, 0L, 2L);
        assertThat(any.recall()).isEqualTo(1.0);
        assertThat(any.money().get("EUR").fraud()).isEqualByComparingTo("7");
        assertThat(any.money().get("EUR").unlabelled()).isZero();
        assertThat(period.rules().get("refunds"))
                .isEqualTo(new RulePerformance(1, 0, 0, 0, null, null, Map.of(), 0, 0));
    }

    /** Payments come in bursts, so that the ends of a period cut through minutes. */
    private void invent(int number) {
        Instant time =
                NOW.minus(Duration.ofDays(9)).plusSeconds(number / 20 * 11_000L).plusMillis(number % 20 * 7_000L);
        boolean blocked = random.nextInt(5) == 0;
        Decision payment = decide(
                payment("t" + number, random.nextInt(999)),
                time,
                blocked ? Verdict.BLOCK : Verdict.ALLOW,
                blocked ? List.of("stop") : random.nextInt(4) == 0 ? List.of("points") : List.of(),
                random.nextInt(3) == 0 ? List.of("trial") : List.of(),
                null);
        payments.add(payment);
        outcomes.put(payment.id(), new ArrayList<>());
        for (int step = 1; random.nextInt(5) < 3; step++) {
            Instant later = time.plusSeconds(step * 100L);
            if (random.nextInt(8) == 0) {
                AlertStatus status = List.of(AlertStatus.values()).get(random.nextInt(3));
                note(payment, LabelChange.resolved(status.label(), later.toEpochMilli(), actions.size()));
                List<EventAt> named = List.of(new EventAt(payment.type(), payment.id(), time));
                act(new AlertAction.Resolved(named, status, null, "ada", null), later);
                continue;
            }
            Event outcome = outcome(OUTCOMES.get(random.nextInt(3)), payment.id() + "-" + step, payment.event());
            Link link = random.nextInt(5) == 0 ? null : new Link(time, List.of());
            if (random.nextInt(5) == 0) {
                importPast(outcome, later, link, null);
            } else {
                decide(outcome, later, Verdict.ALLOW, List.of(), List.of(), link);
            }
            outcomes.get(payment.id()).add(outcome.id());
            Stream.ofNullable(LabelChange.of(outcome, later.toEpochMilli())).forEach(change -> note(payment, change));
        }
    }

    private void assertEntity(Field field, String value) {
        List<Decision> own = payments.stream()
                .filter(payment -> value.equals(field.of(payment.event())))
                .toList();
        List<String> frauds = own.stream()
                .filter(payment -> stateOf(payment).label() == Label.FRAUD)
                .map(Decision::id)
                .toList();
        long allowed =
                own.stream().filter(one -> one.verdict() == Verdict.ALLOW).count();
        EventFilter filter = new EventFilter(
                Map.of(field, value), null, null, null, null, null, Label.FRAUD, false, null, null, null, null);
        assertThat(read(ledger -> ledger.find(filter, null, 999)).events())
                .extracting(EventRow::id)
                .isNotEmpty()
                .isEqualTo(Lists.reverse(frauds));
        Tally totals = read(ledger -> ledger.totals(field, value));
        assertThat(Stream.of(Tally.FRAUD, Tally.ALLOWED_PAYMENTS, Tally.VERDICT + "allow")
                        .map(totals::count))
                .containsExactly((long) frauds.size(), allowed, allowed);
        assertThat(totals.count(Tally.EVENTS) - totals.count(Tally.OUTCOMES)).isEqualTo(own.size());
    }

    private void assertPerformance(Instant from, Instant until, String merchantId, Maturity maturity) {
        Map<String, Long> expected = new TreeMap<>();
        long frauds = 0;
        for (Decision payment : payments) {
            if ((from != null && payment.time().isBefore(from))
                    || (until != null && !payment.time().isBefore(until))
                    || (merchantId != null && !merchantId.equals(payment.event().merchantId()))) {
                continue;
            }
            Label label = maturity.settle(
                    stateOf(payment).label(),
                    payment.verdict() == Verdict.ALLOW,
                    payment.time().toEpochMilli());
            frauds += label == Label.FRAUD ? 1 : 0;
            Stream.concat(payment.reasons().stream(), payment.shadow().stream()).forEach(hit -> {
                expected.merge(hit.rule() + " " + label, 1L, Long::sum);
                expected.merge(
                        hit.rule() + " EUR " + label, payment.event().amount().longValue(), Long::sum);
            });
        }

        RulePerformance.Period period =
                read(ledger -> ledger.ofMerchant(merchantId).performance(from, until, maturity));

        Map<String, Long> found = new TreeMap<>();
        period.rules().forEach((rule, score) -> {
            RulePerformance.Amounts money = score.money().get("EUR");
            found.putAll(Map.of(
                    rule + " FRAUD", score.fraud(),
                    rule + " LEGITIMATE", score.legitimate(),
                    rule + " UNKNOWN", score.unlabelled(),
                    rule + " EUR FRAUD", money.fraud().longValue(),
                    rule + " EUR LEGITIMATE", money.legitimate().longValue(),
                    rule + " EUR UNKNOWN", money.unlabelled().longValue()));
        });
        found.values().removeIf(count -> count == 0);
        assertThat(found).as("%s to %s", from, until).isEqualTo(expected);
        assertThat(period.fraud()).isEqualTo(frauds);
    }

    private Instant nearAPayment() {
        return payments.get(random.nextInt(payments.size())).time().plusMillis(random.nextInt(2));
    }

    private LabelState stateOf(Decision payment) {
        return labels.getOrDefault(payment.id(), LabelState.NONE);
    }

    private void note(Decision payment, LabelChange change) {
        labels.put(payment.id(), stateOf(payment).after(change));
    }

    private List<Input.Labelled> owed() {
        return database.write(
                OwedLabels.LOCK, sql -> new OwedLabels(sql).take(new OwedLabels(sql).newest(9_999), HORIZON));
    }

    private void act(AlertAction action, Instant time) {
        actions.add(new Located<>(action, "control", 0, actions.size(), time.toEpochMilli()));
    }

    private void importPast(Event event, Instant time, Link link, LabelChange label) {
        Imported past = new Imported(event.type(), event.id(), time, event, link, label);
        imported.add(new Located<>(past, "events", 0, imported.size(), NOW.toEpochMilli()));
    }

    private Decision decide(
            Event event, Instant time, Verdict verdict, List<String> rules, List<String> shadow, Link link) {
        Map<String, Object> json = new HashMap<>(
                Map.of("type", event.type(), "id", event.id(), "time", time, "revision", 1, "verdict", verdict));
        json.putAll(Map.of("reasons", reasons(rules), "shadow", reasons(shadow), "skipped", List.of()));
        json.putAll(Map.of("lists", List.of(), "features", Map.of(), "profile", Map.of(), "event", event));
        json.put("fingerprint", Map.of("status", "missing"));
        json.put("link", link);
        Decision decision = Json.read(Json.bytes(json), Decision.class);
        EventWriter.Revision revision = new EventWriter.Revision(decision, "hash", Json.bytes(decision));
        decided.add(new Located<>(revision, "decisions", 0, decided.size(), time.toEpochMilli()));
        return decision;
    }

    private static List<Decision.Reason> reasons(List<String> rules) {
        return rules.stream()
                .map(rule -> new Decision.Reason(rule, null, null, 1, Map.of(), null))
                .toList();
    }

    private static Event payment(String id, int number) {
        return event(Map.of(
                "type",
                Event.TRANSACTION,
                "id",
                id,
                "amount",
                BigDecimal.valueOf(number + 1),
                "merchantId",
                "m" + number % 2,
                "entities",
                Map.of("phone", "p" + number % 20)));
    }

    private static Event outcome(String type, String id, Event payment) {
        return event(Map.of(
                "type", type,
                "id", id,
                "transactionId", payment.id(),
                "amount", payment.amount(),
                "merchantId", payment.merchantId(),
                "entities", payment.entities()));
    }

    private static Event event(Map<String, Object> fields) {
        Map<String, Object> json = new HashMap<>(fields);
        json.putAll(Map.of("currency", "EUR", "attributes", Map.of()));
        return Json.read(Json.bytes(json), Event.class);
    }

    private void inWrite(Consumer<Handle> work) {
        database.write(EventWriter.LOCK, sql -> {
            work.accept(sql);
            return true;
        });
    }

    private <T> T read(Function<EventQueries, T> work) {
        return database.read(sql -> {
            try (EventQueries ledger = new EventQueries(sql, HORIZON)) {
                return work.apply(ledger);
            }
        });
    }
}
