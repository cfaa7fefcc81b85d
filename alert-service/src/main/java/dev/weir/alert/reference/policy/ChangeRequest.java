package dev.weir.alert.reference.policy;

import dev.weir.kit.auth.Caller;
import jakarta.ws.rs.DefaultValue;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The parameters of every call that applies a policy or rolls one back. */
public record ChangeRequest(
        @RestQuery @Nullable String comment,
        @RestQuery @DefaultValue("true") boolean prepare,

        @RestQuery @DefaultValue(MAX_WAIT) @Schema(minimum = "0", maximum = MAX_WAIT)
        int waitMs,

        @RestHeader("If-Match") @Nullable String ifMatch) {
    private static final String MAX_WAIT = "" + PolicyEditor.MAX_WAIT_MILLIS;

    PolicyEditor.Intent by(Caller caller) {
        return new PolicyEditor.Intent(
                caller.name(), comment, PolicyRequests.ifVersion(ifMatch), prepare, Duration.ofMillis(waitMs));
    }
}
