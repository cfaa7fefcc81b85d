package dev.weir.backtest.report;

import com.google.common.html.HtmlEscapers;
import java.util.Locale;

/** Builds HTML and SVG. Templates are trusted, and every value put into one is escaped, unless it is markup itself. */
final class Markup {
    private final StringBuilder text = new StringBuilder();

    static Markup of(String template, Object... values) {
        return new Markup().add(template, values);
    }

    /** Each "{}" takes the next value. */
    Markup add(String template, Object... values) {
        int from = 0;
        for (Object value : values) {
            int slot = template.indexOf("{}", from);
            text.append(template, from, slot).append(render(value));
            from = slot + 2;
        }
        text.append(template, from, template.length());
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private static String render(Object value) {
        if (value instanceof Double number) {
            return String.format(Locale.ROOT, "%.2f", number);
        }
        return value instanceof Markup
                ? value.toString()
                : HtmlEscapers.htmlEscaper().escape(value.toString());
    }
}
