package dev.weir.stack.shop;

import static java.util.Objects.requireNonNull;

import dev.weir.model.Resources;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Markup that is safe to send. Anything else that goes into a template is escaped. */
record Html(String markup) {
    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    static Html fill(String template, Map<String, ?> values) {
        return new Html(SLOT.matcher(template).replaceAll(slot -> {
            Object value = requireNonNull(values.get(slot.group(1)), slot.group(1));
            return Matcher.quoteReplacement(value instanceof Html html ? html.markup : escape(value.toString()));
        }));
    }

    static String resource(String name) {
        return Resources.text(Html.class, name);
    }

    Html plus(Html more) {
        return new Html(markup + more.markup);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }
}
