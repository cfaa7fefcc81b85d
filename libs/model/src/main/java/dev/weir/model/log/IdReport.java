package dev.weir.model.log;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weir.model.event.EventKey;
import org.jspecify.annotations.Nullable;

/**
 * What the job remembers of an id, for a caller who is waiting. A retry draws one, and so does an {@link Input.IdAsked}.
 *
 * @param replyTo the retry's content hash, or the question's token
 * @param firstMillis when the id was taken; null if history has no such id
 * @param imported whether imported history took it, so that no decision will come
 */
public record IdReport(
        EventKey key,
        String replyTo,
        long timeMillis,
        @Nullable Long firstMillis,
        @JsonInclude(NON_DEFAULT) boolean imported)
        implements JobOutput {
    public IdReport {
        requireNonNull(key, "key");
        requireNonNull(replyTo, "replyTo");
    }
}
