package dev.weir.alert.console;

import static java.util.Map.entry;

import dev.weir.alert.console.web.Formats;
import dev.weir.model.event.Field;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** What people call the parameters that the API's messages name. */
final class PlainNames {
    private static final Map<String, String> UNSPEAKABLE = Map.ofEntries(
            entry("q", "the text to search for"),
            entry("for", "the length of time"),
            entry("by", "the grouping"),
            entry("after", "the page's place in the list"),
            entry("from", "the start"),
            entry("validFrom", "the start"),
            entry("to", "the end"),
            entry("until", "the end"),
            entry("validUntil", "the end"),
            entry("block.until", "the block's end"),
            entry("block.fields", "the choice of what to block"),
            entry("block.list", "the list to block on"),
            entry("alerts", "the choice of alerts"),
            entry("sure", "the confirmation"),
            entry("do", "the action"),
            entry("drawn", "the time at which the page was drawn"),
            entry("body", "what was sent"),
            entry("url", "the URL"),
            entry("If-Match", "the version that you began from"));

    private static final Pattern OTHER_PARAMETER =
            Pattern.compile("\\b(validFrom|validUntil|merchantId)\\b|(?<=^ and )until\\b|(?<= before )from$");
    private static final Pattern JOINTS = Pattern.compile("(\\[[0-9]+])?[._]|\\[[0-9]+]|(?<=[a-z])(?=[A-Z])");

    private PlainNames() {}

    /** A name that is not known here is spelt as words: "the policy version" for policyVersion. */
    static String of(String parameter) {
        String known = UNSPEAKABLE.get(parameter);
        if (known != null) {
            return known;
        }
        String words = Field.named(parameter)
                .map(Formats::label)
                .orElseGet(() -> JOINTS.matcher(parameter).replaceAll(" ").strip());
        return "the " + (words.equals(words.toUpperCase(Locale.ROOT)) ? words : words.toLowerCase(Locale.ROOT));
    }

    /** For the rest of a message, as in "must be after validFrom". */
    static String within(String text) {
        return OTHER_PARAMETER.matcher(text).replaceAll(name -> of(name.group()));
    }
}
