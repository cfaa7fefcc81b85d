package dev.weir.alert.console.ring;

import dev.weir.alert.console.queue.DeskChoices;
import dev.weir.alert.console.queue.Drawing;
import dev.weir.alert.console.queue.Drawn;
import dev.weir.alert.console.queue.EventLine;
import dev.weir.alert.console.queue.ListNotes;
import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.EntityFields;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.review.alerts.Blocker;
import dev.weir.alert.review.lookup.EntityQueries;
import dev.weir.alert.startup.Installation;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.BodyLimit;
import dev.weir.kit.http.Query;
import dev.weir.ledger.events.EntityGraph;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.event.UserIds;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.list.ListEntry;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ring around an entity, from which its payments are labelled and its entities blocked. */
@KnowsScopes
@RolesAllowed("viewer")
@Path(RingPages.PATH)
public class RingPages {
    static final String PATH = Links.HOME + "/ring";

    private static final int USUAL_DEPTH = 2;
    private static final int MAX_DEPTH = 5;
    private static final int BODY_BYTES = 1 << 20;

    private final EventLedger ledger;
    private final EntityQueries entities;
    private final Blocker blocker;
    private final ListNotes listNotes;
    private final DeskChoices choices;
    private final Drawing drawing;
    private final NormalForms forms;
    private final UserIds userIds;
    private final Clock clock;

    /** The same ring at some depth. */
    public record Depth(int links, String href, boolean current) {}

    @CheckedTemplate(basePath = "console/ring")
    static class Templates {
        static native TemplateInstance page(
                Frame frame,
                Ring ring,
                List<Depth> depths,
                List<EventLine> lines,
                DeskChoices.Choices choices,
                Drawn drawn);
    }

    RingPages(
            EventLedger ledger,
            EntityQueries entities,
            Blocker blocker,
            ListNotes listNotes,
            DeskChoices choices,
            Drawing drawing,
            NormalForms forms,
            Installation installation,
            Clock clock) {
        this.ledger = ledger;
        this.entities = entities;
        this.blocker = blocker;
        this.listNotes = listNotes;
        this.choices = choices;
        this.drawing = drawing;
        this.forms = forms;
        this.userIds = installation.userIds();
        this.clock = clock;
    }

    /** The value must be in normal form. */
    public static String href(Field field, String value, @Nullable String merchantId) {
        return Links.with(
                Links.with(Links.with(PATH, "field", field.jsonName()), "value", value), Links.MERCHANT, merchantId);
    }

    @GET
    public Response page(RoutingContext http) {
        Visit visit = Visit.of(http);
        Query query = Query.lenient(http);
        Field field = EntityFields.require("field", Field.fromString(query.required("field")));
        String value = forms.of(field, query.required("value"));
        int depth = query.integer("depth", 1, MAX_DEPTH, USUAL_DEPTH);
        String merchantId = visit.merchantId();
        Drawn drawn = drawing.begin();
        EntityGraph graph = entities.graph(field, value, merchantId, depth);
        Ring ring = ledger.read(events -> Ring.of(graph, userIds, events.ofMerchant(merchantId)));
        List<Depth> depths = IntStream.rangeClosed(1, MAX_DEPTH)
                .mapToObj(links -> new Depth(
                        links,
                        Links.with(href(field, value, merchantId), "depth", String.valueOf(links)),
                        links == depth))
                .toList();
        return Replies.html(Templates.page(
                visit.frame(""), ring, depths, ring.payments(), choices.forLines(merchantId, List.of()), drawn));
    }

    @POST
    @Path("block")
    @RolesAllowed("reviewer")
    @BodyLimit(BODY_BYTES)
    public Response block(byte[] body, RoutingContext http) {
        Form form = Form.of(body);
        List<String> ticks = form.all("entity");
        if (ticks.isEmpty() || ticks.size() > EntityGraph.MAX_NODES) {
            throw new InvalidInputException("entities", "must be chosen first: tick at least one");
        }
        String holder =
                form.has(Links.MERCHANT) ? Fields.identifier(Links.MERCHANT, form.required(Links.MERCHANT)) : null;
        String list = form.required("list");
        List<ListEntry> entries = blocker.entriesOf(
                ticks.stream().map(tick -> Ring.ticked(tick, holder)).toList(),
                list,
                form.end("for", clock.instant()),
                form.text("reason"),
                holder != null);
        return Visit.of(http).done(listNotes.blocked(list, blocker.block(list, entries, "Part of a ring")));
    }
}
