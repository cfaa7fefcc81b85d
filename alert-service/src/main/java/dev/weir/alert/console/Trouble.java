package dev.weir.alert.console;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A problem reply, in words for an analyst. Its subject and its predicate make one sentence.
 *
 * @param field the parameter that the subject stands for; the page shows its control's label instead, if it has one
 * @param subject empty unless the sentence begins with a parameter
 */
public record Trouble(
        String title,
        String field,
        String subject,
        String predicate,
        @Nullable String advice) {
    static Trouble of(JsonNode problem, boolean ofAction, boolean signedIn) {
        int status = problem.path("status").asInt();
        String field = problem.path("field").asText();
        String detail = detailOf(problem, signedIn);
        boolean namesField = !field.isEmpty() && detail.startsWith(field + " ");
        return new Trouble(
                titleOf(status),
                field,
                namesField ? capitalised(PlainNames.of(field)) : "",
                (namesField ? PlainNames.within(detail.substring(field.length())) : capitalised(detail)) + ".",
                adviceOn(status, ofAction));
    }

    private static String detailOf(JsonNode problem, boolean signedIn) {
        String detail = problem.path("detail").asText();
        return switch (problem.path("code").asText()) {
            case "unknown_path" -> "the console has no such page";
            // The cause names addresses that a stranger should not learn.
            case "index_unavailable" -> signedIn ? detail : "its index is out of reach";
            case "forbidden" -> detail.replace("this call needs a key with the role", "this needs the role");
            default -> detail.replaceFirst("^alerts\\[[0-9]+] ", "one of the ticked rows ");
        };
    }

    private static String titleOf(int status) {
        return switch (status) {
            case 403 -> "Not allowed";
            case 404 -> "Not found";
            case 429 -> "Weir is busy";
            case 503 -> "Part of Weir is not answering";
            case 500 -> "Something went wrong";
            default -> "That did not work";
        };
    }

    private static @Nullable String adviceOn(int status, boolean ofAction) {
        if (status == 503 && ofAction) {
            return "A change may have landed all the same: look before you repeat it.";
        }
        return status == 429 || status == 503 ? "Try again in a moment." : null;
    }

    private static String capitalised(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
