package dev.weir.alert.console.rules;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.review.labels.RuleScores;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.policy.Policy;
import dev.weir.policy.Rule;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How each rule has done. A merchant's staff see the installation's rules only as they fired on their own events. */
@KnowsScopes
@RolesAllowed("viewer")
@Path(Links.RULES)
public class RulePages {
    private static final int USUAL_DAYS = 7;
    private static final int MAX_DAYS = 3_650;
    private static final int TRIPS_READ = 100;

    private final RuleScores scores;
    private final PolicyHistory policies;
    private final Clock clock;

    @CheckedTemplate(basePath = "console/rules")
    static class Templates {
        /** The days are 0 for a period that was given by its dates. */
        static native TemplateInstance page(Frame frame, int days, Period period, long fraud, List<RuleLine> lines);
    }

    RulePages(RuleScores scores, PolicyHistory policies, Clock clock) {
        this.scores = scores;
        this.policies = policies;
        this.clock = clock;
    }

    @GET
    public Response page(RoutingContext http) {
        Visit visit = Visit.of(http);
        Query query = Query.lenient(http);
        boolean dated = query.text("from") != null || query.text("to") != null;
        int days = dated ? 0 : query.integer("days", 1, MAX_DAYS, USUAL_DAYS);
        Period period = dated
                ? Period.ofDays(query.required("from"), query.text("to"))
                : Period.last(Duration.ofDays(days), clock.instant());
        RuleScores.Report report = scores.between(period.from(), period.until(), visit.merchantId());
        List<RuleLine> lines = RuleLine.of(readableBy(visit), report.rules(), period);
        return Replies.html(Templates.page(visit.frame("rules"), days, period, report.fraud(), lines));
    }

    private List<RuleLine.Source> readableBy(Visit visit) {
        MerchantScope scope = visit.caller().scope();
        List<RuleLine.Source> sources = new ArrayList<>();
        if (!scope.limited()) {
            sources.add(sourceOf(null));
        }
        scope.narrowedTo(visit.merchantId()).merchants().forEach(merchantId -> sources.add(sourceOf(merchantId)));
        return sources;
    }

    private RuleLine.Source sourceOf(@Nullable String merchantId) {
        List<Rule> rules = policies.livePolicy(merchantId).map(Policy::rules).orElse(List.of());
        return new RuleLine.Source(
                merchantId, rules, rules.isEmpty() ? List.of() : policies.trips(merchantId, TRIPS_READ));
    }
}
