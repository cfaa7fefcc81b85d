package dev.weir.alert.console.lookup;

import dev.weir.alert.console.queue.DeskChoices;
import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.EntityFields;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.review.lookup.EntityProfile;
import dev.weir.alert.review.lookup.EntityQueries;
import dev.weir.kit.http.Query;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@RolesAllowed("analyst")
@Path(Links.HOME + "/entity")
public class EntityPages {
    private static final int DECISIONS_PER_PAGE = 25;
    private static final int NEIGHBOURS_OF_A_KIND = 10;

    private final EventLedger ledger;
    private final EntityQueries entities;
    private final DeskChoices choices;
    private final NormalForms forms;

    /** The most frequent neighbours of one kind, and how many there are in all. */
    public record Kind(Field field, int count, List<EntityProfile.Neighbour> top) {}

    /** One event. An imported one has no decision. */
    public record Line(EventRow event, @Nullable Decision decision) {
        static Line of(EventQueries.Opened stored) {
            return new Line(stored.row(), stored.row().isImported() ? null : stored.decision());
        }
    }

    @CheckedTemplate(basePath = "console/lookup")
    static class Templates {
        static native TemplateInstance entity(
                Frame frame,
                EntityProfile entity,
                List<Kind> kinds,
                List<Line> lines,
                Pager pager,
                String alertsHref,
                List<String> lists);
    }

    EntityPages(EventLedger ledger, EntityQueries entities, DeskChoices choices, NormalForms forms) {
        this.ledger = ledger;
        this.entities = entities;
        this.choices = choices;
        this.forms = forms;
    }

    @GET
    public Response page(RoutingContext http) {
        Query query = Query.lenient(http);
        Field field = EntityFields.require("field", Field.fromString(query.required("field")));
        String value = forms.of(field, query.required("value"));
        String after = query.text("after");
        EntityProfile profile = entities.profile(field, value, null);
        Page<Line> page =
                ledger.page(EventFilter.of(Map.of(field, value)), Paging.of(after, DECISIONS_PER_PAGE), Line::of);
        return Replies.html(Templates.entity(
                Visit.of(http).frame(""),
                profile,
                kinds(profile),
                page.items(),
                Pager.of(Links.entity(field, value), after, page.next()),
                Links.with(Links.with(Links.ALERTS, "status", "all"), field.jsonName(), value),
                choices.lists()));
    }

    private static List<Kind> kinds(EntityProfile profile) {
        return profile.neighbours().stream()
                .collect(Collectors.groupingBy(EntityProfile.Neighbour::field, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(kind -> new Kind(
                        kind.getKey(),
                        kind.getValue().size(),
                        kind.getValue().stream().limit(NEIGHBOURS_OF_A_KIND).toList()))
                .toList();
    }
}
