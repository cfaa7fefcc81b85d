package dev.weir.alert.review.labels;

import dev.weir.alert.review.EventLedger;
import dev.weir.ledger.events.RulePerformance;
import dev.weir.model.outcome.Maturity;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Holds the rules' hits against the labels. */
@Singleton
public final class RuleScores {
    private final EventLedger ledger;
    private final LabelSettings settings;
    private final Clock clock;

    /**
     * Every rule that fired or failed in a period. A merchant's own are there, as MERCHANT/ID, only among that merchant's figures.
     *
     * @param fraud the period's decided events that are labelled fraud, whether a rule fired or not
     * @param partial true while the ledger is still being filled, when older events may be missing
     */
    @Schema(name = "RulesPerformance")
    public record Report(
            Map<String, RulePerformance> rules,
            long fraud,
            @Nullable Boolean partial) {}

    RuleScores(EventLedger ledger, LabelSettings settings, Clock clock) {
        this.ledger = ledger;
        this.settings = settings;
        this.clock = clock;
    }

    /** What is null sets no bound. */
    public Report between(@Nullable Instant from, @Nullable Instant until, @Nullable String merchantId) {
        Boolean partial = ledger.partial();
        Maturity maturity = new Maturity(settings.maturity(), clock.millis());
        RulePerformance.Period period =
                ledger.read(events -> events.ofMerchant(merchantId).performance(from, until, maturity));
        return new Report(period.rules(), period.fraud(), partial);
    }
}
