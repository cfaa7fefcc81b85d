package dev.weir.backtest.rows;

import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;

/** What parts a number's whole from its fraction. The other mark, a space or an apostrophe may group its digits. */
enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    private final char mark;
    private final char grouping;

    DecimalMark(char mark, char grouping) {
        this.mark = mark;
        this.grouping = grouping;
    }

    private static final Pattern WITH_POINT = POINT.shape();
    private static final Pattern WITH_COMMA = COMMA.shape();

    /** Every mark with which the text is a number. */
    static Map<DecimalMark, BigDecimal> readings(String number) {
        Map<DecimalMark, BigDecimal> readings = new EnumMap<>(DecimalMark.class);
        for (DecimalMark style : values()) {
            if ((style == POINT ? WITH_POINT : WITH_COMMA).matcher(number).matches()) {
                readings.put(style, style.read(number));
            }
        }
        return readings;
    }

    private BigDecimal read(String number) {
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < number.length(); i++) {
            char c = number.charAt(i);
            if (c != grouping && c != ' ' && c != '\'' && c != '’') {
                plain.append(c == mark ? '.' : c);
            }
        }
        return new BigDecimal(plain.toString());
    }

    /** Groups of two are Indian: 1,23,456. */
    private Pattern shape() {
        String plain = "(?:\\d+(?:M\\d*)?|M\\d+)(?:[eE][-+]?\\d{1,3})?";
        String grouped = "[1-9]\\d{0,2}(?:G\\d{2,3})*G\\d{3}(?:M\\d+)?";
        return Pattern.compile(("[-+]?(?:" + plain + "|" + grouped + ")")
                .replace("M", "[" + mark + "]")
                .replace("G", "[" + grouping + " '’]"));
    }
}
