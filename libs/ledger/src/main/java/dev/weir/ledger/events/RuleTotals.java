package dev.weir.ledger.events;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.index.Terms;
import dev.weir.model.decision.RuleName;
import dev.weir.model.event.Event;
import dev.weir.model.event.Label;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.outcome.Maturity;
import dev.weir.model.outcome.Precision;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The running totals behind {@link RulePerformance}, of some merchants or of all. A period is made up of whole days, hours
 * and minutes, and only the events in the broken minutes at its ends are read. An event adds nothing unless a rule fired
 * on it or it is fraud.
 */
record RuleTotals(Handle sql, MerchantScope scope) {
    private static final List<Long> STEPS =
            List.of(Horizon.DAY_MILLIS, Duration.ofHours(1).toMillis(), Tallies.MINUTE_MILLIS);

    /** A small merchant would pay for each step with a row for each hit. */
    private static final List<Long> MERCHANT_STEPS = List.of(Horizon.DAY_MILLIS, Tallies.MINUTE_MILLIS);

    /** In the place of a label: the payment has none, and counts as legitimate once it is mature. */
    private static final String ALLOWED = "allowed";

    /** In the place of a label: an outcome awaits none, so it widens no range. */
    private static final String OUTCOME = "outcome";

    /** Followed by an event type. */
    private static final String FRAUD = "fraud:";

    /** Followed by "RULE TYPE". */
    private static final String HIT_TYPE = "type:";

    /** Followed by "RULE LABEL" for a count, and by "RULE LABEL CURRENCY" for a sum. */
    private static final String HIT = "hit:";

    /** Followed by a rule: how many of its hits were in shadow only. */
    private static final String IN_SHADOW = "shadow:";

    /** Followed by a rule. */
    private static final String FAILED = "failed:";

    /** Between the words of a name. A merchant's id may hold a space, but no control character. */
    private static final String BETWEEN = "\t";

    /** What an event adds. With a sign of -1, it takes back what the event was before. */
    static void count(EventRow event, int sign, boolean ofAMerchant, Tally tally) {
        if (event.isImported()) {
            return;
        }
        BigDecimal one = BigDecimal.valueOf(sign);
        Label label = event.label();
        if (label == Label.FRAUD) {
            tally.add(FRAUD + event.type(), one);
        }
        Standing standing = event.standing();
        for (String rule : Sets.union(standing.rules(), standing.shadowRules())) {
            if (!isCounted(rule, ofAMerchant)) {
                continue;
            }
            if (standing.failedRules().contains(rule)) {
                tally.add(FAILED + rule, one);
                continue;
            }
            if (!standing.rules().contains(rule)) {
                tally.add(IN_SHADOW + rule, one);
            }
            String name = HIT + rule + BETWEEN + wordFor(event);
            tally.add(name, one);
            tally.add(HIT_TYPE + rule + BETWEEN + event.type(), one);
            if (event.amount() != null
                    && event.currency() != null
                    && event.type().equals(Event.TRANSACTION)) {
                tally.add(name + BETWEEN + event.currency(), one.multiply(event.amount()));
            }
        }
    }

    private static String wordFor(EventRow event) {
        if (event.label() == Label.UNKNOWN && event.transactionId() != null) {
            return OUTCOME;
        }
        return event.label() == Label.UNKNOWN && event.isAllowedPayment()
                ? ALLOWED
                : event.label().jsonName();
    }

    /** A thousand merchants' rules would swamp the installation's totals, so they count only in their merchant's. */
    static boolean isCounted(String rule, boolean ofAMerchant) {
        return ofAMerchant || RuleName.parse(rule).merchantId() == null;
    }

    /** The totals of a merchant, or of all, that an event at this place belongs to. */
    static List<Tallies.Key> keysOf(Place event, @Nullable String merchantId) {
        return (merchantId == null ? STEPS : MERCHANT_STEPS)
                .stream()
                        .map(step -> Tallies.Key.of(termOf(merchantId, step), step, event))
                        .toList();
    }

    /** The end is not included. */
    RulePerformance.Period between(long fromMillis, long untilMillis, Maturity maturity) {
        long youngMillis = Math.max(fromMillis, Math.min(untilMillis, maturity.limitMillis()));
        Map<String, Hits> rules = new TreeMap<>();
        Tally all = addPart(fromMillis, youngMillis, maturity, rules)
                .add(addPart(youngMillis, untilMillis, maturity, rules));
        all.under(FAILED).keySet().forEach(rule -> rules.computeIfAbsent(rule, unused -> Hits.none()));
        Map<String, RulePerformance> figures = new TreeMap<>();
        rules.forEach((rule, hits) -> {
            Set<String> types = all.under(HIT_TYPE + rule + BETWEEN).keySet();
            figures.put(
                    rule,
                    hits.against(
                            fraudAmong(types, all),
                            all.count(HIT + rule + BETWEEN + OUTCOME),
                            all.count(IN_SHADOW + rule),
                            all.count(FAILED + rule)));
        });
        return new RulePerformance.Period(fraudAmong(all.under(FRAUD).keySet(), all), figures);
    }

    private static long fraudAmong(Set<String> types, Tally tally) {
        return types.stream().mapToLong(type -> tally.count(FRAUD + type)).sum();
    }

    /** For a period whose payments are all mature, or all not. Returns its totals. */
    private Tally addPart(long fromMillis, long untilMillis, Maturity maturity, Map<String, Hits> rules) {
        Tally tally = sum(fromMillis, untilMillis, scope.limited() ? MERCHANT_STEPS : STEPS);
        tally.under(HIT).forEach((name, value) -> {
            List<String> words = Splitter.on(BETWEEN).splitToList(name);
            Label label = maturity.settle(
                    Label.named(words.get(1)).orElse(Label.UNKNOWN),
                    words.get(1).equals(ALLOWED),
                    fromMillis);
            Hits hits = rules.computeIfAbsent(words.get(0), rule -> Hits.none());
            if (words.get(1).equals(OUTCOME)) {
                return;
            }
            Map<Label, BigDecimal> byLabel = words.size() == 2
                    ? hits.counts()
                    : hits.money().computeIfAbsent(words.get(2), currency -> new EnumMap<>(Label.class));
            byLabel.merge(label, value, BigDecimal::add);
        });
        return tally;
    }

    private Tally sum(long fromMillis, long untilMillis, List<Long> steps) {
        Tally tally = Tally.empty();
        if (fromMillis >= untilMillis) {
            return tally;
        }
        if (steps.isEmpty()) {
            new EventTable(sql)
                    .forEachHitOrFraud(
                            fromMillis, untilMillis, scope, event -> count(event, 1, scope.limited(), tally));
            return tally;
        }
        long step = steps.get(0);
        List<Long> finer = steps.subList(1, steps.size());
        long firstMillis = fromMillis + Math.floorMod(-fromMillis, step);
        long endMillis = untilMillis - Math.floorMod(untilMillis, step);
        if (firstMillis > endMillis) {
            return sum(fromMillis, untilMillis, finer);
        }
        Stream<Long> terms = scope.limited()
                ? scope.merchants().stream().map(id -> termOf(id, step))
                : Stream.of(termOf(null, step));
        terms.forEach(term -> new Tallies(sql)
                .between(term, firstMillis, endMillis - 1)
                .values()
                .forEach(tally::add));
        return tally.add(sum(fromMillis, firstMillis, finer)).add(sum(endMillis, untilMillis, finer));
    }

    private static long termOf(@Nullable String merchantId, long stepMillis) {
        return Terms.of("rules by " + stepMillis, requireNonNullElse(merchantId, ""));
    }

    private record Hits(Map<Label, BigDecimal> counts, Map<String, Map<Label, BigDecimal>> money) {
        static Hits none() {
            return new Hits(new EnumMap<>(Label.class), new TreeMap<>());
        }

        RulePerformance against(long allFraud, long outcomes, long inShadow, long errors) {
            RulePerformance.Amounts events = amounts(counts);
            long fraud = events.fraud().longValue();
            long legitimate = events.legitimate().longValue();
            long unlabelled = events.unlabelled().longValue();
            Map<String, RulePerformance.Amounts> sums = new TreeMap<>();
            money.forEach((currency, byLabel) -> sums.put(currency, amounts(byLabel)));
            return new RulePerformance(
                    fraud + legitimate + unlabelled + outcomes,
                    fraud,
                    legitimate,
                    unlabelled,
                    Precision.of(fraud, legitimate, unlabelled),
                    allFraud == 0 ? null : (double) fraud / allFraud,
                    sums,
                    inShadow,
                    errors);
        }

        private static RulePerformance.Amounts amounts(Map<Label, BigDecimal> byLabel) {
            return new RulePerformance.Amounts(
                    byLabel.getOrDefault(Label.FRAUD, BigDecimal.ZERO),
                    byLabel.getOrDefault(Label.LEGITIMATE, BigDecimal.ZERO),
                    byLabel.getOrDefault(Label.UNKNOWN, BigDecimal.ZERO));
        }
    }
}
