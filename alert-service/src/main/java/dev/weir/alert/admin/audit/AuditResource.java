package dev.weir.alert.admin.audit;

import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.kit.http.Query;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/v1/audit")
@RolesAllowed("analyst")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Audit log")
public class AuditResource {
    private static final int MAX_PER_PAGE = 500;

    private final AuditLog log;

    AuditResource(AuditLog log) {
        this.log = log;
    }

    @GET
    @Operation(summary = "Every change to policy, lists, endpoints, keys, alerts and settings, newest first")
    @Parameter(name = "area", in = ParameterIn.QUERY)
    @Parameter(name = "actor", in = ParameterIn.QUERY)
    @Parameter(name = "subject", in = ParameterIn.QUERY)
    @Parameter(name = "after", in = ParameterIn.QUERY)
    @Parameter(name = "limit", in = ParameterIn.QUERY)
    public Page<AuditLine> lines(@Context RoutingContext http) {
        Query query = Query.of(http, "area", "actor", "subject", "after", "limit");
        String area = query.text("area");
        return log.page(
                new AuditLog.Filter(
                        area == null ? null : AuditArea.named(area), query.text("actor"), query.text("subject")),
                Paging.of(query, MAX_PER_PAGE));
    }
}
