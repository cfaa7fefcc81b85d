package dev.weir.alert.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.model.event.Field;
import java.net.URLEncoder;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The console's addresses. Ids go in the query, where a slash or a dot means nothing. */
public final class Links {
    public static final String HOME = "/console";
    public static final String SIGN_IN = HOME + "/sign-in";
    public static final String ALERTS = HOME + "/alerts";
    public static final String DECISIONS = HOME + "/decisions";
    public static final String RULES = HOME + "/rules";
    public static final String LISTS = HOME + "/lists";
    public static final String POLICY = HOME + "/policy";
    public static final String WEBHOOKS = HOME + "/webhooks";
    public static final String KEYS = HOME + "/keys";
    public static final String AUDIT = HOME + "/audit";

    /** The parameter that the merchant chooser sets. */
    public static final String MERCHANT = "merchantId";

    private Links() {}

    public static String decision(String type, String id) {
        return with(with(HOME + "/decision", "type", type), "id", id);
    }

    public static String decision(String type, String id, Instant time) {
        return with(decision(type, id), "time", time.toString());
    }

    /** The value must be in normal form, which holds no card number. */
    public static String entity(Field field, String value) {
        return with(with(HOME + "/entity", "field", field.jsonName()), "value", value);
    }

    public static String list(String name) {
        return with(LISTS, "list", name);
    }

    /** Adds a parameter, unless its value is null. */
    public static String with(String href, String name, @Nullable String value) {
        return value == null
                ? href
                : href + (href.contains("?") ? "&" : "?") + name + "=" + URLEncoder.encode(value, UTF_8);
    }
}
