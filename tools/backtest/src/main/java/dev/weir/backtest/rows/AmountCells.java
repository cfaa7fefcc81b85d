package dev.weir.backtest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.JsonInput;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the amounts of one file. */
final class AmountCells {
    /** Exactly three decimals could be a group of thousands, so they are not plain. */
    private static final Pattern PLAIN = Pattern.compile("\\d{1,30}(?:\\.(?:\\d{1,2}|\\d{4,30}))?");

    private static final Pattern WITH_UNIT =
            Pattern.compile("([\\p{L}\\p{Sc}]*) ?([-+]?[.,]?\\d(?:.*\\d)?) ?([\\p{L}\\p{Sc}]*)");
    private static final BigDecimal FLOAT_NOISE = new BigDecimal("1e-9");
    private static final int DECIMALS_ABOVE_NOISE = 8;

    private final @Nullable DecimalMark chosen;
    private final Ambiguity<DecimalMark, BigDecimal> marks;
    private final Map<String, Set<String>> unitsByCurrency = new HashMap<>();

    AmountCells(@Nullable DecimalMark chosen, RowFile file) {
        this.chosen = chosen;
        this.marks = new Ambiguity<>("--decimal", "thousands or decimals?", chosen, file, AmountCells::readings);
    }

    /** A sign or code beside the number must be that of the currency. */
    BigDecimal read(String field, JsonNode value, @Nullable String currency, long line) {
        return withoutNoise(value.isNumber() ? value.decimalValue() : parse(field, value.asText(), currency, line));
    }

    private BigDecimal parse(String field, String text, @Nullable String currency, long line) {
        if (chosen != DecimalMark.COMMA && PLAIN.matcher(text).matches()) {
            return new BigDecimal(text);
        }
        Matcher parts = parts(text);
        Map<DecimalMark, BigDecimal> readings = readings(text);
        if (parts == null || readings.isEmpty()) {
            throw new InvalidInputException(field, "must be a number such as 19.99");
        }
        String unit = parts.group(1) + parts.group(3);
        if (!unit.isEmpty() && (currency == null || !units(currency).contains(unit.toUpperCase(Locale.ROOT)))) {
            throw new InvalidInputException(field, "must be a number, with no unit but that of the row's currency");
        }
        return marks.settle(field, readings, text, line);
    }

    static Map<DecimalMark, BigDecimal> readings(String text) {
        Matcher parts = parts(text);
        return parts == null ? Map.of() : DecimalMark.readings(parts.group(2));
    }

    /** NFKC turns full-width digits and no-break spaces into the ordinary ones. */
    private static @Nullable Matcher parts(String text) {
        if (text.length() > JsonInput.MAX_NUMBER_LENGTH) {
            return null;
        }
        Matcher parts = WITH_UNIT.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC));
        return parts.matches() ? parts : null;
    }

    private Set<String> units(String currency) {
        return unitsByCurrency.computeIfAbsent(currency.toUpperCase(Locale.ROOT), AmountCells::unitsOf);
    }

    /** The code, and the signs used in English and in the currency's own countries. */
    private static Set<String> unitsOf(String code) {
        Set<String> units = new HashSet<>(Set.of(code));
        Set<String> countries = Set.of(Locale.getISOCountries());
        for (Locale locale : Locale.getAvailableLocales()) {
            Currency local = countries.contains(locale.getCountry()) ? Currency.getInstance(locale) : null;
            if (local != null && local.getCurrencyCode().equals(code)) {
                for (String sign : new String[] {local.getSymbol(locale), local.getSymbol(Locale.US)}) {
                    units.add(Normalizer.normalize(sign, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT));
                }
            }
        }
        return units;
    }

    /** An absurd scale is left for the event's own checks, which refuse it without any arithmetic. */
    private static BigDecimal withoutNoise(BigDecimal amount) {
        if (amount.scale() <= DECIMALS_ABOVE_NOISE || amount.scale() > JsonInput.MAX_NUMBER_LENGTH) {
            return amount;
        }
        BigDecimal rounded = amount.setScale(DECIMALS_ABOVE_NOISE, RoundingMode.HALF_UP);
        return rounded.subtract(amount).abs().compareTo(FLOAT_NOISE) <= 0 ? rounded : amount;
    }
}
