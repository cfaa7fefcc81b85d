package dev.weir.backtest.rows;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;

/** What parts a number's whole from its fraction. The other mark, a space or an apostrophe may group its digits. */
enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private final char mark;
    private final String grouping;
    private final Pattern shape;

    DecimalMark(char mark, char otherMark) {
        this.mark = mark;
        this.grouping = otherMark + " '’";
        this.shape = shape(mark, grouping);
    }

    /** Every mark with which the text is a number. */
    static Map<DecimalMark, BigDecimal> readings(String number) {
        Map<DecimalMark, BigDecimal> readings = new EnumMap<>(DecimalMark.class);
        for (DecimalMark style : values()) {
            if (style.shape.matcher(number).matches()) {
                readings.put(style, style.read(number));
            }
        }
        return readings;
    }

    private BigDecimal read(String number) {
        return new BigDecimal(CharMatcher.anyOf(grouping).removeFrom(number).replace(mark, '.'));
    }

    /** Groups of two are Indian: 1,23,456. */
    private static Pattern shape(char mark, String grouping) {
        String plain = "(?:\\d+(?:M\\d*)?|M\\d+)(?:[eE][-+]?\\d{1,3})?";
        String grouped = "[1-9]\\d{0,2}(?:G\\d{2,3})*G\\d{3}(?:M\\d+)?";
        return Pattern.compile(("[-+]?(?:" + plain + "|" + grouped + ")")
                .replace("M", "[" + mark + "]")
                .replace("G", "[" + grouping + "]"));
    }
}
