package dev.weir.backtest.score;

import dev.weir.backtest.rows.Label;
import dev.weir.model.event.Event;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Events and their money, by label. Only a transaction's amount is money at stake. */
public final class LabelCounts {
    /** Exact sums in one currency. */
    record Money(BigDecimal fraud, BigDecimal legitimate, BigDecimal unlabelled) {
        static Money of(BigDecimal amount, Label label) {
            BigDecimal zero = BigDecimal.valueOf(0, amount.scale());
            return new Money(
                    label == Label.FRAUD ? amount : zero,
                    label == Label.LEGITIMATE ? amount : zero,
                    label == Label.UNLABELLED ? amount : zero);
        }

        Money plus(Money more) {
            return new Money(fraud.add(more.fraud), legitimate.add(more.legitimate), unlabelled.add(more.unlabelled));
        }
    }

    private final Map<String, Money> money = new TreeMap<>();
    private long fraud;
    private long legitimate;
    private long unlabelled;

    public void add(Event event, Label label) {
        switch (label) {
            case FRAUD -> fraud++;
            case LEGITIMATE -> legitimate++;
            case UNLABELLED -> unlabelled++;
        }
        if (event.amount() != null && event.currency() != null && event.type().equals(Event.TRANSACTION)) {
            money.merge(event.currency(), Money.of(event.amount(), label), Money::plus);
        }
    }

    public long fraud() {
        return fraud;
    }

    public long legitimate() {
        return legitimate;
    }

    public long unlabelled() {
        return unlabelled;
    }

    public long total() {
        return fraud + legitimate + unlabelled;
    }

    /** Among the labelled events alone. */
    public @Nullable Double precision() {
        return NumberFormats.share(fraud, fraud + legitimate);
    }

    Map<String, Money> money() {
        return money;
    }
}
