package dev.weir.alert.console.lookup;

import dev.weir.alert.console.queue.DeskChoices;
import dev.weir.alert.console.queue.Drawing;
import dev.weir.alert.console.queue.Drawn;
import dev.weir.alert.console.queue.Listings;
import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.reference.lists.Listed;
import dev.weir.alert.review.alerts.AlertQueries;
import dev.weir.alert.review.alerts.Blocker;
import dev.weir.alert.review.lookup.DecisionQueries;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
import dev.weir.ledger.label.Aftermath;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;

@KnowsScopes
@RolesAllowed("viewer")
@Path(Links.HOME + "/decision")
public class DecisionPages {
    private final DecisionQueries decisions;
    private final AlertQueries alerts;
    private final Listings listings;
    private final EntityFacts entityFacts;
    private final DeskChoices choices;
    private final Drawing drawing;

    @CheckedTemplate(basePath = "console/lookup")
    static class Templates {
        static native TemplateInstance decision(
                Frame frame,
                Decision decision,
                DecisionFacts facts,
                Revisions revisions,
                Aftermath aftermath,
                boolean flagged,
                AlertQueries.Detail detail,
                List<Listed> listed,
                DeskChoices.Choices choices,
                Drawn drawn);
    }

    DecisionPages(
            DecisionQueries decisions,
            AlertQueries alerts,
            Listings listings,
            EntityFacts entityFacts,
            DeskChoices choices,
            Drawing drawing) {
        this.decisions = decisions;
        this.alerts = alerts;
        this.listings = listings;
        this.entityFacts = entityFacts;
        this.choices = choices;
        this.drawing = drawing;
    }

    @GET
    public Response page(RoutingContext http) {
        Query query = Query.lenient(http);
        EventKey key = EventKey.of(query.required("type"), query.required("id"));
        Drawn drawn = drawing.begin();
        DecisionQueries.Revised found = decisions.require(key, query.time("time"));
        Decision latest = found.decision();
        AlertQueries.Reviewed review = alerts.reviewOf(key, latest.time());
        boolean flagged = review.event().review() != null;
        return Replies.html(Templates.decision(
                Visit.of(http).frame(flagged ? "alerts" : "decisions"),
                latest,
                DecisionFacts.of(latest, entityFacts),
                new Revisions(found.revisions()),
                found.aftermath(),
                flagged,
                review.detail(),
                listings.inForce(Blocker.Sighting.in(review.event())),
                choices.forOne(latest.event()),
                drawn));
    }
}
