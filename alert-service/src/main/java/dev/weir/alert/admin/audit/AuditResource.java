package dev.weir.alert.admin.audit;

import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.auth.KnowsScopes;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/audit")
@RolesAllowed("viewer")
@KnowsScopes
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Audit log")
public class AuditResource {

    private final AuditLog log;

    AuditResource(AuditLog log) {
        this.log = log;
    }

    @GET
    @Operation(summary = "Every change to policy, lists, endpoints, keys, alerts and settings, newest first")
    public Page<AuditLine> listAuditLines(
            @RestQuery @Nullable AuditArea area,
            @RestQuery @Nullable String actor,
            @RestQuery @Nullable String subject,
            @RestQuery @Nullable String merchantId,
            @RestQuery @Parameter(description = "A value, a word, or an event as TYPE/ID") @Nullable String q,
            @RestQuery @Nullable Instant from,
            @RestQuery @Nullable Instant until,
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "500") int limit) {
        return log.page(new AuditFilter(area, actor, subject, merchantId, q, from, until), Paging.of(after, limit));
    }
}
