package dev.weir.ledger.events;

import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.event.Label;
import java.math.BigDecimal;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Named counts and sums. */
public record Tally(Map<String, BigDecimal> counts) {
    public static final String EVENTS = "events";
    public static final String OUTCOMES = "outcomes";
    public static final String FRAUD = "fraud";
    public static final String ALLOWED_PAYMENTS = "allowedPayments";

    /** In the place of a fingerprint's status: the payment came without a device, as it does when the SDK is blocked. */
    public static final String NO_DEVICE = "noDevice";

    // Prefixes, each followed by a verdict, a currency, a status, a rule's id or a bucket's bound in milliseconds.
    public static final String VERDICT = "verdict:";
    public static final String ALLOWED = "allowed:";
    public static final String FINGERPRINT = "fingerprint:";
    public static final String RULE = "rule:";
    public static final String SHADOW = "shadow:";
    public static final String FAILED = "failed:";
    public static final String LATENCY = "latency:";

    /** Between one power of two and the next, so a percentile is at most a quarter too high. */
    private static final int BUCKETS_PER_DOUBLING = 4;

    public static Tally empty() {
        return new Tally(new TreeMap<>());
    }

    public long count(String name) {
        return counts.getOrDefault(name, BigDecimal.ZERO).longValue();
    }

    /** By what follows the prefix. */
    public Map<String, BigDecimal> under(String prefix) {
        Map<String, BigDecimal> found = new TreeMap<>();
        counts.forEach((name, count) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), count);
            }
        });
        return found;
    }

    public Tally add(Tally other) {
        other.counts.forEach(this::add);
        return this;
    }

    /** What an event adds to each of its entities. With a sign of -1, it takes back what the event was before. */
    Tally add(EventRow event, int sign) {
        BigDecimal one = BigDecimal.valueOf(sign);
        add(EVENTS, one);
        Verdict verdict = event.standing().verdict();
        boolean outcome = event.transactionId() != null;
        if (outcome) {
            add(OUTCOMES, one);
        }
        // Nearly every outcome is allowed, also that of a payment that was stopped.
        if (verdict != null && !(outcome && verdict == Verdict.ALLOW)) {
            add(VERDICT + verdict, one);
        }
        if (event.isAllowedPayment()) {
            add(ALLOWED_PAYMENTS, one);
            add(ALLOWED + event.currency(), one.multiply(event.amount()));
        }
        if (event.label() == Label.FRAUD && event.type().equals(Event.TRANSACTION)) {
            add(FRAUD, one);
        }
        return this;
    }

    /** What an event adds to the statistics: its latest revision, and the latency of its first. */
    void add(NavigableMap<Integer, Digest> revisions, int sign, boolean ofAMerchant) {
        BigDecimal one = BigDecimal.valueOf(sign);
        Digest latest = revisions.lastEntry().getValue();
        add(VERDICT + latest.verdict(), one);
        if (latest.fingerprint() != null) {
            add(FINGERPRINT + latest.fingerprint(), one);
        }
        Predicate<String> counted = rule -> RuleTotals.isCounted(rule, ofAMerchant);
        latest.rules().stream().filter(counted.and(latest::fired)).forEach(rule -> add(RULE + rule, one));
        latest.shadowRules().stream().filter(counted.and(latest::fired)).forEach(rule -> add(SHADOW + rule, one));
        latest.failedRules().stream().filter(counted).forEach(rule -> add(FAILED + rule, one));
        Digest first = revisions.get(1);
        if (first != null) {
            long millis = Math.max(0, first.latencyMillis());
            long step = Math.max(1, Long.highestOneBit(millis) / BUCKETS_PER_DOUBLING);
            add(LATENCY + (millis + step - 1) / step * step, one);
        }
    }

    void add(String name, BigDecimal more) {
        counts.compute(name, (unused, count) -> {
            BigDecimal sum = count == null ? more : count.add(more);
            return sum.signum() == 0 ? null : sum;
        });
    }
}
