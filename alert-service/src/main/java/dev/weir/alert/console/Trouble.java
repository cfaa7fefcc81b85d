package dev.weir.alert.console;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A problem reply, in words for an analyst. */
public record Trouble(String title, String detail, @Nullable String advice) {
    static Trouble of(JsonNode problem, boolean ofAction, boolean signedIn) {
        String detail = switch (problem.path("code").asText()) {
            case "unknown_path" -> "the console has no such page";
            // The cause names addresses that a stranger should not learn.
            case "index_unavailable" -> signedIn ? problem.path("detail").asText() : "its index is out of reach";
            case "forbidden" ->
                problem.path("field").asText().equals("Authorization")
                        ? "this page needs an admin key"
                        : problem.path("detail").asText();
            default -> problem.path("detail").asText();
        };
        String sentence = detail.substring(0, 1).toUpperCase(Locale.ROOT) + detail.substring(1) + ".";
        return switch (problem.path("status").asInt()) {
            case 403 -> new Trouble("Not allowed", sentence, null);
            case 404 -> new Trouble("Not found", sentence, null);
            case 429 -> new Trouble("Weir is busy", sentence, "Try again in a moment.");
            case 503 ->
                new Trouble(
                        "Part of Weir is not answering",
                        sentence,
                        ofAction
                                ? "A change may have landed all the same: look before you repeat it."
                                : "Try again in a moment.");
            case 500 -> new Trouble("Something went wrong", sentence, null);
            default -> new Trouble("That did not work", sentence, null);
        };
    }
}
