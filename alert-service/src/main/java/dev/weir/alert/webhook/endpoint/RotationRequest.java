package dev.weir.alert.webhook.endpoint;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.alert.webhook.format.Format;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A request for a new secret.
 *
 * @param overlap how long the previous secret signs as well
 */
public record RotationRequest(@Nullable String secret, Duration overlap) {
    public static final RotationRequest DEFAULT = new RotationRequest(null, Duration.ofHours(24));

    private static final Duration LONGEST_OVERLAP = Duration.ofDays(30);

    public static RotationRequest read(JsonNode json) {
        Fields fields = Fields.of(json, Set.of("secret", "overlapSeconds"));
        Integer seconds = fields.integer("overlapSeconds", 0, (int) LONGEST_OVERLAP.toSeconds());
        return new RotationRequest(
                fields.text("secret"), seconds == null ? DEFAULT.overlap() : Duration.ofSeconds(seconds));
    }

    /** Empty if Weir is to make the secret. */
    public Optional<String> secretFor(Format format) {
        if (format.takesSecret()) {
            return Optional.of(Fields.required("secret", secret));
        }
        if (format.isChat()) {
            throw new InvalidInputException("secret", "does not exist for Slack; register the new URL instead");
        }
        if (secret != null) {
            throw new InvalidInputException("secret", "may be given only for the formats dingtalk and feishu");
        }
        return Optional.empty();
    }

    @Override
    public String toString() {
        return "rotation with an overlap of " + overlap;
    }
}
