package dev.weir.bench.operators;

import static java.util.Objects.requireNonNull;

import dev.weir.bench.report.WrongAnswerException;
import dev.weir.model.event.Event;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** One key's payments so far, to check features by. It forgets nothing, so every window must be longer than the run. */
final class Tally {
    /** A cent more among a run's payments would move their average by far more. */
    private static final double ROUNDING = 1e-9;

    private final Set<String> cards = new HashSet<>();
    private int payments;
    private long cents;

    /** The tallies of all keys, each of which is a path of names. */
    static final class ByKey {
        private final Map<String, Tally> tallies = new HashMap<>();

        Tally of(String... key) {
            return tallies.computeIfAbsent(String.join("/", key), first -> new Tally());
        }
    }

    Tally add(Event payment) {
        payments++;
        cents += requireNonNull(payment.amount()).movePointRight(2).longValueExact();
        cards.add(requireNonNull(payment.cardId()));
        return this;
    }

    int payments() {
        return payments;
    }

    int cards() {
        return cards.size();
    }

    double sum() {
        return cents / 100.0;
    }

    /** It is 0 over nothing. */
    double average() {
        return sum() / Math.max(payments, 1);
    }

    /** An absent feature counts as 0. */
    static double valueOf(Map<String, ?> features, String name) {
        return features.get(name) instanceof Number value ? value.doubleValue() : 0;
    }

    static void check(Map<String, ?> features, String name, double expected) {
        double found = valueOf(features, name);
        if (Math.abs(found - expected) > ROUNDING) {
            WrongAnswerException.checkEqual("the feature " + name, found, expected);
        }
    }
}
