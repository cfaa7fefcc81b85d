package dev.weir.policy;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A share from 0% to 100%, exact to two decimal places. */
public record Percent(int hundredths) {
    static final int WHOLE = 10_000;

    private static final Pattern TEXT = Pattern.compile("([0-9]{1,3}(?:\\.[0-9]{1,2}0{0,8})?) ?%?");

    /** From "12.5" or "12.5%". Null if the text is no such share. */
    static @Nullable Percent parse(String text) {
        Matcher number = TEXT.matcher(text);
        if (!number.matches()) {
            return null;
        }
        int hundredths = new BigDecimal(number.group(1)).movePointRight(2).intValueExact();
        return hundredths > WHOLE ? null : new Percent(hundredths);
    }

    public boolean isExceededBy(long part, long whole) {
        return part * WHOLE > hundredths * whole;
    }

    @Override
    public String toString() {
        return BigDecimal.valueOf(hundredths, 2).stripTrailingZeros().toPlainString() + "%";
    }
}
