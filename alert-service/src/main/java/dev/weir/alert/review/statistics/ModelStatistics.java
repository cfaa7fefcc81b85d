package dev.weir.alert.review.statistics;

import static dev.weir.ledger.events.ModelTally.HOUR_MILLIS;
import static java.util.Objects.requireNonNull;

import dev.weir.alert.reference.model.ModelFile;
import dev.weir.alert.reference.model.ModelLibrary;
import dev.weir.alert.review.EventLedger;
import dev.weir.ledger.events.ModelTally;
import dev.weir.ledger.events.Tally;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Reads how each model has scored over time. */
@Singleton
public final class ModelStatistics {
    public static final int USUAL_HOURS = 48;
    public static final int MAX_HOURS = 90 * 24;

    private static final int MAX_PERIODS = 60;
    private static final int QUARTER_DAY_HOURS = 6;
    private static final int DAY_HOURS = 24;

    private final EventLedger ledger;
    private final ModelLibrary library;

    /**
     * It is partial while the ledger is still being filled.
     *
     * @param bands the lowest score of each
     */
    @Schema(name = "ModelStatistics")
    public record Report(
            int periodHours,
            List<BigDecimal> bands,
            List<ModelSeries> models,
            @Nullable Boolean partial) {}

    ModelStatistics(EventLedger ledger, ModelLibrary library) {
        this.ledger = ledger;
        this.library = library;
    }

    /** Whole periods that come to at least so many hours, ending with the one in which the time lies. */
    public Report upTo(Instant time, int hours, @Nullable String merchantId) {
        int periodHours =
                hours <= MAX_PERIODS ? 1 : hours <= MAX_PERIODS * QUARTER_DAY_HOURS ? QUARTER_DAY_HOURS : DAY_HOURS;
        long periodMillis = periodHours * HOUR_MILLIS;
        long endMillis = (Math.floorDiv(time.toEpochMilli(), periodMillis) + 1) * periodMillis;
        long firstMillis = endMillis - (hours + periodHours - 1) / periodHours * periodMillis;
        ledger.requireStatistics(Instant.ofEpochMilli(firstMillis), merchantId, "hours");
        Boolean partial = ledger.partial();

        Map<String, SortedMap<Instant, Tally>> models = new TreeMap<>();
        ledger.read(events -> events.ofMerchant(merchantId).modelPeriods(firstMillis, endMillis - 1, periodMillis))
                .forEach((start, tallies) -> {
                    Instant period = Instant.ofEpochMilli(start);
                    tallies.forEach((name, tally) -> requireNonNull(
                                    models.computeIfAbsent(name, unused -> empty(firstMillis, endMillis, periodMillis))
                                            .get(period))
                            .add(tally));
                });
        Map<String, List<String>> known = new HashMap<>();
        Function<String, List<String>> inputs = sha256 -> known.computeIfAbsent(
                sha256, unused -> library.find(sha256).map(ModelFile::inputs).orElse(List.of()));
        return new Report(
                periodHours,
                ModelTally.BANDS,
                models.entrySet().stream()
                        .map(model -> ModelSeries.of(model.getKey(), model.getValue(), inputs))
                        .toList(),
                partial);
    }

    private static SortedMap<Instant, Tally> empty(long firstMillis, long endMillis, long periodMillis) {
        SortedMap<Instant, Tally> periods = new TreeMap<>();
        for (long start = firstMillis; start < endMillis; start += periodMillis) {
            periods.put(Instant.ofEpochMilli(start), Tally.empty());
        }
        return periods;
    }
}
