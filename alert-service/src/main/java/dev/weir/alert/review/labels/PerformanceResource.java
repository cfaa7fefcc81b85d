package dev.weir.alert.review.labels;

import dev.weir.alert.request.MerchantFilter;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.model.input.InvalidInputException;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/rules/performance")
@RolesAllowed("viewer")
@KnowsScopes
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Decisions")
public class PerformanceResource {
    private final RuleScores scores;

    PerformanceResource(RuleScores scores) {
        this.scores = scores;
    }

    @GET
    @Operation(summary = "Each rule's hits by their labels, with its precision, its recall and the money at stake")
    public RuleScores.Report getRulePerformance(
            @RestQuery @Nullable Instant from,
            @RestQuery @Nullable Instant until,
            @RestQuery @Nullable String merchantId) {
        if (from != null && until != null && until.isBefore(from)) {
            throw new InvalidInputException("until", "must not be before from");
        }
        return scores.between(from, until, MerchantFilter.of(merchantId));
    }
}
