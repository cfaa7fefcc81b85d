package dev.weir.alert.review.statistics;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.request.MerchantFilter;
import dev.weir.kit.auth.KnowsScopes;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/statistics")
@RolesAllowed("viewer")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Decisions")
public class StatisticsResource {

    private final Statistics statistics;
    private final ModelStatistics models;
    private final Clock clock;

    StatisticsResource(Statistics statistics, ModelStatistics models, Clock clock) {
        this.models = models;
        this.statistics = statistics;
        this.clock = clock;
    }

    @GET
    @KnowsScopes
    @Operation(summary = "Volume, verdicts, latency, fingerprint match rate and hits per rule, by minute")
    public Statistics.Series getStatistics(
            @RestQuery @DefaultValue("60") @Schema(minimum = "1", maximum = "" + Statistics.MAX_MINUTES) int minutes,
            @RestQuery @Nullable Instant until,
            @RestQuery @Nullable String merchantId) {
        return statistics.upTo(requireNonNullElse(until, clock.instant()), minutes, MerchantFilter.of(merchantId));
    }

    @GET
    @Path("models")
    @Operation(summary = "Each model's distribution of scores and its absent inputs, over time")
    public ModelStatistics.Report getModelStatistics(
            @RestQuery
                    @DefaultValue("" + ModelStatistics.USUAL_HOURS)
                    @Schema(minimum = "1", maximum = "" + ModelStatistics.MAX_HOURS)
                    int hours,
            @RestQuery @Nullable Instant until,
            @RestQuery @Nullable String merchantId) {
        return models.upTo(requireNonNullElse(until, clock.instant()), hours, MerchantFilter.of(merchantId));
    }
}
