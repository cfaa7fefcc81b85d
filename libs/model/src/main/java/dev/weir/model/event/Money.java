package dev.weir.model.event;

import dev.weir.model.input.InvalidInputException;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;

/** The normal form of amounts: exact, not negative, and with the currency's own number of decimals. */
final class Money {
    private static final BigDecimal CEILING = BigDecimal.TEN.pow(15);

    private Money() {}

    static Currency currency(String code) {
        try {
            return Currency.getInstance(code.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("currency", "must be an ISO 4217 code such as USD");
        }
    }

    /** The amount must come without trailing zeros. Metals and other units without decimals of their own take any. */
    static BigDecimal amount(BigDecimal amount, Currency currency) {
        inRange("amount", amount);
        int decimals = currency.getDefaultFractionDigits();
        if (decimals < 0) {
            return amount;
        }
        if (amount.scale() > decimals) {
            throw new InvalidInputException(
                    "amount", "must have at most %d decimals in %s".formatted(decimals, currency.getCurrencyCode()));
        }
        return amount.setScale(decimals);
    }

    static BigDecimal inRange(String field, BigDecimal amount) {
        if (amount.signum() < 0) {
            throw new InvalidInputException(field, "must not be negative");
        }
        if (amount.compareTo(CEILING) >= 0) {
            throw new InvalidInputException(field, "must be below 10^15");
        }
        return amount;
    }
}
