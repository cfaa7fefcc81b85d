package dev.weir.alert.console.overview;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.review.labels.RuleScores;
import dev.weir.alert.review.lookup.DecisionQueries;
import dev.weir.alert.review.statistics.Statistics;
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
import java.util.List;

@RolesAllowed("analyst")
@Path(Links.HOME)
public class OverviewPages {
    private static final int LIVE_DECISIONS = 15;
    private static final int DEFAULT_MINUTES = 60;

    private final Statistics statistics;
    private final RuleScores scores;
    private final DecisionQueries decisions;
    private final Clock clock;

    @CheckedTemplate(basePath = "console/overview")
    static class Templates {
        static native TemplateInstance page(Frame frame, int minutes, Dashboard board, List<Decision> decisions);

        static native TemplateInstance figures(Dashboard board);

        static native TemplateInstance live(List<Decision> decisions);
    }

    OverviewPages(Statistics statistics, RuleScores scores, DecisionQueries decisions, Clock clock) {
        this.statistics = statistics;
        this.scores = scores;
        this.decisions = decisions;
        this.clock = clock;
    }

    @GET
    public Response page(RoutingContext http) {
        return Replies.html(Templates.page(Visit.of(http).frame("overview"), minutes(http), board(http), recent()));
    }

    @GET
    @Path("overview/figures")
    public Response figures(RoutingContext http) {
        return Replies.html(Templates.figures(board(http)));
    }

    @GET
    @Path("overview/live")
    public Response live() {
        return Replies.html(Templates.live(recent()));
    }

    private Dashboard board(RoutingContext http) {
        Statistics.Series series = statistics.upTo(clock.instant(), minutes(http), null);
        return Dashboard.of(
                series, scores.between(series.total().time(), null, null).rules());
    }

    private List<Decision> recent() {
        return decisions.recent(LIVE_DECISIONS, null);
    }

    private static int minutes(RoutingContext http) {
        return Query.lenient(http).integer("minutes", 1, Statistics.MAX_MINUTES, DEFAULT_MINUTES);
    }
}
