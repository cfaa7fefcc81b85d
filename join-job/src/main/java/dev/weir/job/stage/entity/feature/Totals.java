package dev.weir.job.stage.entity.feature;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.job.stage.entity.history.Total;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.feature.FeatureDefinition.Fn;
import dev.weir.model.json.Scalars;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * count, sum and avg: an exact count and sum for each group.
 *
 * @param base whether it adds up baseAmount, in which case currencies are one group
 * @param partner the other half of a pair
 */
record Totals(Fn fn, boolean base, @Nullable Field partner) implements Aggregate {

    @Override
    public void add(Cells cells, Row row) {
        change(cells, groupOf(row.event()), Total.of(row.event()), 1);
    }

    @Override
    public void remove(Cells cells, Row row) {
        change(cells, groupOf(row.event()), Total.of(row.event()), -1);
    }

    /** A chunk's summary in place of its rows. It knows nothing of pairs. */
    void add(Cells cells, Total total) {
        change(cells, currencyGroup(total.currency()), total, 1);
    }

    @Override
    public @Nullable Object valueFor(Cells cells, Row asking) {
        String group = groupOf(asking.event());
        if (group == null) {
            return null;
        }
        Decoder cell = cells.get(group);
        long count = cell == null ? 0 : cell.number();
        if (fn == Fn.COUNT) {
            return count;
        }
        BigDecimal sum = cell == null ? BigDecimal.ZERO : cell.decimal();
        if (fn == Fn.SUM) {
            return Scalars.plain(sum);
        }
        return count == 0 ? null : Scalars.plain(sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL64));
    }

    private void change(Cells cells, @Nullable String group, Total total, int sign) {
        long counted = fn == Fn.COUNT ? total.events() : base ? total.baseAmounts() : total.amounts();
        if (group == null || counted == 0) {
            return;
        }
        Decoder cell = cells.get(group);
        long count = (cell == null ? 0 : cell.number()) + sign * counted;
        if (count == 0) {
            cells.remove(group);
            return;
        }
        Encoder changed = new Encoder().number(count);
        if (fn != Fn.COUNT) {
            BigDecimal amount = base ? total.baseAmountSum() : total.amountSum();
            BigDecimal sum = cell == null ? BigDecimal.ZERO : cell.decimal();
            changed.decimal(sign > 0 ? sum.add(amount) : sum.subtract(amount));
        }
        cells.put(group, changed);
    }

    private @Nullable String groupOf(Event event) {
        String currency = currencyGroup(event.currency());
        if (partner == null || currency == null) {
            return currency;
        }
        String other = partner.identityIn(event);
        return other == null ? null : currency + ":" + other;
    }

    private @Nullable String currencyGroup(@Nullable String currency) {
        return fn == Fn.COUNT || base ? "" : currency;
    }
}
