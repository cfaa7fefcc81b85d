package dev.weir.alert.webhook.endpoint;

import dev.weir.alert.webhook.format.Format;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A request for a new secret. */
public record RotationRequest(
        @Schema(description = "The new signing secret of a DingTalk or Feishu bot") @Nullable
        String secret,

        @Schema(
                description = "How long the previous secret signs as well; by default a day",
                minimum = "0",
                maximum = "2592000")
        @Nullable
        Integer overlapSeconds) {
    public Duration overlap() {
        return overlapSeconds == null ? Duration.ofDays(1) : Duration.ofSeconds(overlapSeconds);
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
        return "rotation with an overlap of " + overlap();
    }
}
