package dev.weir.bench.backtest;

import static java.util.Objects.requireNonNull;

import dev.weir.bench.backtest.HandbookFile.Payment;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What the suite's policies must make of one payment. It is worked out with none of Weir's code, by going through the
 * customer's payments afresh each time.
 *
 * @param features all those of {@link #AUDITED_POLICY}, by name
 */
record Expected(Payment payment, Map<String, BigDecimal> features) {
    private static final String RULES = """
            rules:
              - {id: counted, when: features.count1 >= 1 && features.count30 >= features.count7, then: review}
              - {id: rising, when: features.count1 >= 4 && features.avg1 > features.avg7 && features.avg7 > features.avg30, then: block}
            """;

    /** The Handbook's six features of a customer. */
    static final String TIMED_POLICY = RULES + """
            features:
              count1:  {fn: count, by: userId, within: 1d}
              count7:  {fn: count, by: userId, within: 7d}
              count30: {fn: count, by: userId, within: 30d}
              avg1:    {fn: avg, by: userId, within: 1d, self: true}
              avg7:    {fn: avg, by: userId, within: 7d, self: true}
              avg30:   {fn: avg, by: userId, within: 30d, self: true}
            """;

    static final String AUDITED_POLICY = TIMED_POLICY + """
              sum1:        {fn: sum, by: userId, within: 1d}
              sum7:        {fn: sum, by: userId, within: 7d}
              sum30:       {fn: sum, by: userId, within: 30d}
              terminals1:  {fn: distinct, field: merchantId, by: userId, within: 1d}
              terminals7:  {fn: distinct, field: merchantId, by: userId, within: 7d}
              terminals30: {fn: distinct, field: merchantId, by: userId, within: 30d}
            """;

    private static final List<Integer> WINDOW_DAYS = List.of(1, 7, 30);
    private static final long DAY_SECONDS = Duration.ofDays(1).toSeconds();

    /** In the file's order. */
    static void forEachIn(HandbookFile file, Consumer<Expected> action) {
        Map<String, Deque<Payment>> byCustomer = new HashMap<>();
        file.forEach(payment -> {
            Deque<Payment> own = byCustomer.computeIfAbsent(payment.customer(), unused -> new ArrayDeque<>());
            own.add(payment);
            Map<String, BigDecimal> features = new HashMap<>();
            WINDOW_DAYS.forEach(days -> addWindow(days, payment, own, features));
            action.accept(new Expected(payment, features));
        });
    }

    /** The rule "counted" fires on every payment. */
    String verdict() {
        return isRising() ? "block" : "review";
    }

    boolean isRising() {
        return value("count1").intValueExact() >= 4
                && value("avg1").compareTo(value("avg7")) > 0
                && value("avg7").compareTo(value("avg30")) > 0;
    }

    private BigDecimal value(String name) {
        return requireNonNull(features.get(name));
    }

    private static void addWindow(int days, Payment asking, Deque<Payment> own, Map<String, BigDecimal> features) {
        long count = 0;
        long cents = 0;
        Set<String> terminals = new HashSet<>();
        for (Payment payment : own) {
            if (payment.second() > asking.second() - days * DAY_SECONDS) {
                count++;
                cents += payment.cents();
                terminals.add(payment.terminal());
            }
        }
        BigDecimal sum = BigDecimal.valueOf(cents, 2);
        features.put("count" + days, BigDecimal.valueOf(count));
        features.put("sum" + days, sum);
        features.put("avg" + days, sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL64));
        features.put("terminals" + days, BigDecimal.valueOf(terminals.size()));
    }
}
