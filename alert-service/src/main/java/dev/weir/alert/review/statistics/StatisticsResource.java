package dev.weir.alert.review.statistics;

import static java.util.Objects.requireNonNullElse;

import dev.weir.kit.http.Query;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/v1/statistics")
@RolesAllowed("analyst")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Decisions")
public class StatisticsResource {
    private static final int DEFAULT_MINUTES = 60;

    private final Statistics statistics;
    private final Clock clock;

    StatisticsResource(Statistics statistics, Clock clock) {
        this.statistics = statistics;
        this.clock = clock;
    }

    @GET
    @Operation(summary = "Volume, verdicts, latency, fingerprint match rate and hits per rule, by minute")
    @Parameter(name = "minutes", in = ParameterIn.QUERY)
    @Parameter(name = "until", in = ParameterIn.QUERY)
    public Statistics.Series series(@Context RoutingContext http) {
        Query query = Query.of(http, "minutes", "until");
        return statistics.upTo(
                requireNonNullElse(query.time("until"), clock.instant()),
                query.integer("minutes", 1, Statistics.MAX_MINUTES, DEFAULT_MINUTES));
    }
}
