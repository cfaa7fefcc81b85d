package dev.weir.alert.console.lookup;

import dev.weir.alert.console.queue.DeskChoices;
import dev.weir.alert.console.queue.Drawing;
import dev.weir.alert.console.queue.Drawn;
import dev.weir.alert.console.queue.EventLine;
import dev.weir.alert.console.queue.Listings;
import dev.weir.alert.console.ring.RingPages;
import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.reference.lists.ListQueries;
import dev.weir.alert.reference.lists.Listed;
import dev.weir.alert.request.EntityFields;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.alerts.Blocker;
import dev.weir.alert.review.lookup.EntityProfile;
import dev.weir.alert.review.lookup.EntityQueries;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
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
import java.util.TreeMap;
import java.util.stream.Collectors;

@KnowsScopes
@RolesAllowed("viewer")
@Path(Links.HOME + "/entity")
public class EntityPages {
    private static final int DECISIONS_PER_PAGE = 25;
    private static final int NEIGHBOURS_OF_A_KIND = 10;

    private final EntityQueries entities;
    private final Listings listings;
    private final EntityFacts entityFacts;
    private final DeskChoices choices;
    private final Drawing drawing;
    private final NormalForms forms;

    /** The most frequent neighbours of one kind, and how many there are in all. */
    public record Kind(Field field, int count, List<EntityProfile.Neighbour> top) {}

    /**
     * What its card of lists needs.
     *
     * @param through the entries against the other values of its newest event, which would stop that customer as well
     * @param holders the merchants that it can be listed for; the empty text is for all
     */
    public record Listing(List<Listed> through, List<String> holders) {}

    @CheckedTemplate(basePath = "console/lookup")
    static class Templates {
        static native TemplateInstance entity(
                Frame frame,
                EntityProfile entity,
                List<Kind> kinds,
                List<EventLine> lines,
                Pager pager,
                String alertsHref,
                String ringHref,
                Listing listing,
                DeskChoices.Choices choices,
                Drawn drawn);
    }

    EntityPages(
            EntityQueries entities,
            Listings listings,
            EntityFacts entityFacts,
            DeskChoices choices,
            Drawing drawing,
            NormalForms forms) {
        this.entities = entities;
        this.listings = listings;
        this.entityFacts = entityFacts;
        this.choices = choices;
        this.drawing = drawing;
        this.forms = forms;
    }

    @GET
    public Response page(RoutingContext http) {
        Visit visit = Visit.of(http);
        Query query = Query.lenient(http);
        Field field = EntityFields.require("field", Field.fromString(query.required("field")));
        String value = forms.of(field, query.required("value"));
        String after = query.text("after");
        Drawn drawn = drawing.begin();
        EntityProfile profile = entities.profile(field, value, visit.merchantId());
        Page<EventLine> page =
                entities.events(field, value, visit.merchantId(), Paging.of(after, DECISIONS_PER_PAGE), EventLine::of);
        DeskChoices.Choices offered = choices.forLines(profile.merchantId(), List.of());
        Frame frame = visit.frame("");
        return Replies.html(Templates.entity(
                frame,
                profile,
                kinds(profile),
                page.items(),
                Pager.of(frame.keeping(Links.entity(field, value)), after, page.next()),
                Links.with(Links.with(Links.ALERTS, "status", "all"), field.jsonName(), value),
                RingPages.href(field, value, profile.merchantId()),
                new Listing(after == null ? through(profile, page.items()) : List.of(), holders(field, offered)),
                offered,
                drawn));
    }

    private List<Listed> through(EntityProfile profile, List<EventLine> newestFirst) {
        if (newestFirst.isEmpty() || profile.field().equals(Field.MERCHANT_ID)) {
            return List.of();
        }
        List<Listed> own =
                profile.lists().stream().map(ListQueries.Match::entry).toList();
        return listings.against(Blocker.Sighting.in(newestFirst.get(0).event())).stream()
                .filter(entry -> !own.contains(entry))
                .toList();
    }

    /** An entry for all merchants would hit a user's namesakes too. */
    private List<String> holders(Field field, DeskChoices.Choices offered) {
        return offered.holders().stream()
                .filter(holder -> !holder.isEmpty() || !entityFacts.hasNamesakes(field))
                .toList();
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
