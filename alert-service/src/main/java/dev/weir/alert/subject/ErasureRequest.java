package dev.weir.alert.subject;

import dev.weir.alert.request.Identifier;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** As {@link SubjectRequest}. The person's list entries stay unless {@code lists} is true. */
public record ErasureRequest(
        @Schema(description = "userId, deviceId, visitorId, ip, cardId, email or entities.NAME")
        String field,

        @Identifier String value,
        @Identifier @Nullable String merchantId,
        @Nullable Boolean lists) {

    SubjectRequest subject() {
        return new SubjectRequest(field, value, merchantId);
    }
}
