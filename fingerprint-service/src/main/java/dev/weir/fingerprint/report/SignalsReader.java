package dev.weir.fingerprint.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.fingerprint.score.Signals;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds signals to their limits and types. Unknown ones pass, so that an SDK may be newer than the service. */
final class SignalsReader {
    /** The signals that {@link #read} reads, the short ones first. */
    static final List<String> SCORED = List.of(
            "webdriver",
            "driverGlobals",
            "emulator",
            "rooted",
            "hooked",
            "app",
            "timeZone",
            "platform",
            "userAgent",
            "renderer");

    private static final int MAX_ENTRIES = 64;
    private static final int MAX_TEXT_LENGTH = 1024;
    private static final int MAX_TOTAL_LENGTH = 8192;

    private static final Set<String> APPS = Set.of("android", "ios");

    private SignalsReader() {}

    /** The limits are tighter than for an event's attributes, because anyone may post here. */
    static Map<String, Object> withinLimits(@Nullable JsonNode json) {
        if (json == null) {
            return Map.of();
        }
        if (!json.isObject() || json.size() > MAX_ENTRIES) {
            throw new InvalidInputException("signals", "must be an object of at most " + MAX_ENTRIES + " entries");
        }
        Map<String, Object> values = Fields.flat("signals", json);
        checkLengths(values);
        return values;
    }

    static Signals read(Map<String, Object> values) {
        String app = text(values, "app");
        if (app != null && !APPS.contains(app.toLowerCase(Locale.ROOT))) {
            throw invalid("app", "must be android or ios");
        }
        boolean webdriver = flag(values, "webdriver");
        boolean driverGlobals = flag(values, "driverGlobals");
        return new Signals(
                app != null,
                text(values, "userAgent"),
                text(values, "platform"),
                text(values, "renderer"),
                text(values, "timeZone"),
                webdriver || driverGlobals,
                flag(values, "emulator"),
                flag(values, "rooted"),
                flag(values, "hooked"));
    }

    private static void checkLengths(Map<String, Object> values) {
        int total = 0;
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            int length = entry.getValue().toString().length();
            if (length > MAX_TEXT_LENGTH) {
                throw invalid(entry.getKey(), "must be at most " + MAX_TEXT_LENGTH + " characters");
            }
            total += entry.getKey().length() + length;
        }
        if (total > MAX_TOTAL_LENGTH) {
            throw new InvalidInputException(
                    "signals", "must be at most " + MAX_TOTAL_LENGTH + " characters in all, names included");
        }
    }

    private static @Nullable String text(Map<String, Object> values, String name) {
        if (values.getOrDefault(name, "") instanceof String text) {
            return text.isBlank() ? null : text.strip();
        }
        throw invalid(name, "must be a string");
    }

    private static boolean flag(Map<String, Object> values, String name) {
        if (values.getOrDefault(name, false) instanceof Boolean flag) {
            return flag;
        }
        throw invalid(name, "must be true or false");
    }

    private static InvalidInputException invalid(String name, String problem) {
        return new InvalidInputException(Fields.quotable(name), problem).under("signals");
    }
}
