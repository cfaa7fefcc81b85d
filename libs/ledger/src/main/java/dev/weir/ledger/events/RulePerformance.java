package dev.weir.ledger.events;

import dev.weir.model.outcome.Precision;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The events on which a rule fired, live or in shadow, by their labels.
 *
 * @param hits also those on outcomes, which await no label
 * @param precision null if it hit only such outcomes
 * @param recall its share of the period's fraud among the event types that it hit; null if there was none
 * @param money by currency
 * @param shadowHits how many of the hits were in shadow
 * @param errors the events on which it failed, which are no hits
 */
public record RulePerformance(
        long hits,
        long fraud,
        long legitimate,
        long unlabelled,
        @Nullable Precision precision,
        @Nullable Double recall,
        Map<String, Amounts> money,
        long shadowHits,
        long errors) {

    public long liveHits() {
        return hits - shadowHits;
    }

    public record Amounts(BigDecimal fraud, BigDecimal legitimate, BigDecimal unlabelled) {}

    /** The number of decided events that are labelled fraud, and every rule that fired or failed. */
    public record Period(long fraud, Map<String, RulePerformance> rules) {}
}
