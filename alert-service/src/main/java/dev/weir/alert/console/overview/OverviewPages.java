package dev.weir.alert.console.overview;

import dev.weir.alert.console.rules.Period;
import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.review.labels.RuleScores;
import dev.weir.alert.review.lookup.DecisionQueries;
import dev.weir.alert.review.statistics.Statistics;
import dev.weir.index.progress.JobProgress;
import dev.weir.kit.Blocking;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
import dev.weir.model.decision.Decision;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

@KnowsScopes
@RolesAllowed("viewer")
@Path(Links.HOME)
public class OverviewPages {
    private static final int LIVE_DECISIONS = 15;
    private static final int DEFAULT_MINUTES = 60;

    private final Statistics statistics;
    private final RuleScores scores;
    private final DecisionQueries decisions;
    private final JobProgress job;
    private final Clock clock;

    @CheckedTemplate(basePath = "console/overview")
    static class Templates {
        static native TemplateInstance page(
                Frame frame, int minutes, Dashboard board, List<RuleBar> bars, List<Decision> decisions);

        static native TemplateInstance figures(Dashboard board);

        static native TemplateInstance rules(List<RuleBar> bars);

        static native TemplateInstance live(List<Decision> decisions);
    }

    OverviewPages(Statistics statistics, RuleScores scores, DecisionQueries decisions, JobProgress job, Clock clock) {
        this.statistics = statistics;
        this.scores = scores;
        this.decisions = decisions;
        this.job = job;
        this.clock = clock;
    }

    @GET
    public Response page(RoutingContext http) {
        return Replies.html(
                Templates.page(Visit.of(http).frame("overview"), minutes(http), board(http), bars(http), recent(http)));
    }

    @GET
    @Path("overview/figures")
    public Response figures(RoutingContext http) {
        return Replies.html(Templates.figures(board(http)));
    }

    @GET
    @Path("overview/rules")
    public Response rules(RoutingContext http) {
        return Replies.html(Templates.rules(bars(http)));
    }

    @GET
    @Path("overview/live")
    public Response live(RoutingContext http) {
        return Replies.html(Templates.live(recent(http)));
    }

    private Dashboard board(RoutingContext http) {
        Instant now = clock.instant();
        Steps steps = Steps.over(minutes(http));
        Statistics.Series series = statistics.upTo(
                now, steps.minutes(), steps.stepMinutes(), Visit.of(http).merchantId());
        return Dashboard.of(now, series, steps, Blocking.await(job.lagMillis()));
    }

    private List<RuleBar> bars(RoutingContext http) {
        Period period = Period.last(Duration.ofMinutes(minutes(http)), clock.instant());
        return RuleBar.of(
                scores.between(period.from(), null, Visit.of(http).merchantId()).rules(), period);
    }

    private List<Decision> recent(RoutingContext http) {
        return decisions.recent(LIVE_DECISIONS, Visit.of(http).merchantId());
    }

    private static int minutes(RoutingContext http) {
        return Query.lenient(http).integer("minutes", 1, Statistics.MAX_MINUTES, DEFAULT_MINUTES);
    }
}
