package dev.weir.job.stage.entity.history;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.model.event.Event;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A summary of events of one type and currency: how many there are, and the count and sum of each kind of amount. */
public record Total(
        String type,
        @Nullable String currency,
        long events,
        long amounts,
        BigDecimal amountSum,
        long baseAmounts,
        BigDecimal baseAmountSum) {

    public static Total of(Event event) {
        BigDecimal amount = event.amount();
        BigDecimal base = event.baseAmount();
        return new Total(
                event.type(),
                event.currency(),
                1,
                amount == null ? 0 : 1,
                amount == null ? BigDecimal.ZERO : amount,
                base == null ? 0 : 1,
                base == null ? BigDecimal.ZERO : base);
    }

    static List<Total> of(List<Row> rows) {
        Map<List<String>, Total> totals = new LinkedHashMap<>();
        for (Row row : rows) {
            Total one = of(row.event());
            totals.merge(Arrays.asList(one.type, one.currency), one, Total::plus);
        }
        return List.copyOf(totals.values());
    }

    static Total read(Decoder in) {
        return new Total(
                in.text(), in.optionalText(), in.number(), in.number(), in.decimal(), in.number(), in.decimal());
    }

    void write(Encoder out) {
        out.text(type)
                .text(currency)
                .number(events)
                .number(amounts)
                .decimal(amountSum)
                .number(baseAmounts)
                .decimal(baseAmountSum);
    }

    private Total plus(Total other) {
        return new Total(
                type,
                currency,
                events + other.events,
                amounts + other.amounts,
                amountSum.add(other.amountSum),
                baseAmounts + other.baseAmounts,
                baseAmountSum.add(other.baseAmountSum));
    }
}
