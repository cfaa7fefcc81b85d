package dev.weir.alert.console.queue;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.review.alerts.AlertExport;
import dev.weir.alert.review.alerts.AlertGroups;
import dev.weir.alert.review.alerts.ShownAlerts;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
import dev.weir.ledger.events.EventFilter;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The queue of alerts, one by one or in groups. */
@KnowsScopes
@RolesAllowed("viewer")
@Path(Links.ALERTS)
public class QueuePages {
    private final EventLedger ledger;
    private final AlertGroups groups;
    private final ShownAlerts shown;
    private final AlertExport export;
    private final TypedFilters typed;
    private final DeskChoices choices;
    private final Drawing drawing;
    private final NormalForms forms;

    @CheckedTemplate(basePath = "console/queue")
    static class Templates {
        static native TemplateInstance alerts(
                Frame frame,
                EventView view,
                DeskChoices.Choices choices,
                Drawn drawn,
                List<EventLine> lines,
                Pager pager);

        static native TemplateInstance groups(
                Frame frame,
                EventView view,
                DeskChoices.Choices choices,
                Drawn drawn,
                AlertGroups.Groups groups,
                AlertGroups.Counted counted);

        static native TemplateInstance extent(ShownAlerts.Extent extent);

        static native TemplateInstance changes(ShownAlerts.Changes changes);
    }

    QueuePages(
            EventLedger ledger,
            AlertGroups groups,
            ShownAlerts shown,
            AlertExport export,
            TypedFilters typed,
            DeskChoices choices,
            Drawing drawing,
            NormalForms forms) {
        this.ledger = ledger;
        this.groups = groups;
        this.shown = shown;
        this.export = export;
        this.typed = typed;
        this.choices = choices;
        this.drawing = drawing;
        this.forms = forms;
    }

    @GET
    public Response page(RoutingContext http) {
        EventView view = EventView.read(Links.ALERTS, http, forms);
        EventFilter filter = view.filter(forms).onlyAlerts(null);
        Frame frame = Visit.of(http).frame("alerts");
        Drawn drawn = drawing.begin();
        Field by = view.by();
        if (by != null) {
            AlertGroups.Counted counted = groups.count(filter, by, Paging.DEFAULT_LIMIT);
            Stream<String> rules = counted.groups().items().stream().flatMap(group -> group.rules().stream());
            return Replies.html(Templates.groups(
                    frame,
                    view,
                    choices.forMany(view.merchantId(), rules),
                    new Drawn(counted.seen(), drawn.time()),
                    counted.groups(),
                    counted));
        }
        String after = Query.lenient(http).text("after");
        Page<EventLine> page = ledger.page(filter, Paging.of(after, Paging.DEFAULT_LIMIT), EventLine::of);
        // An alert that came between the two reads is for the next drawing, as "every alert" would not take it.
        List<EventLine> lines = page.items().stream()
                .filter(line -> drawn.seen().includes(requireNonNull(line.review())))
                .toList();
        return Replies.html(Templates.alerts(
                frame,
                view,
                choices.forLines(view.merchantId(), lines),
                drawn,
                lines,
                Pager.of(view.href(), after, page.next())));
    }

    /** How many alerts "every alert that matches" stands for. */
    @GET
    @Path("count")
    public Response count(RoutingContext http) {
        return Replies.html(Templates.extent(shown.count(asDrawn(http))));
    }

    /** Whether a page is out of date, and why. */
    @GET
    @Path("changes")
    public Response changes(RoutingContext http) {
        ShownAlerts.Changes changes = shown.changes(asDrawn(http));
        return changes.isEmpty() ? Response.noContent().build() : Replies.html(Templates.changes(changes));
    }

    @GET
    @Path("export")
    public Response export(RoutingContext http) throws IOException {
        return export.csv(EventView.read(Links.ALERTS, http, forms).filter(forms));
    }

    /** An export goes through here too, so that it takes the filters as they are typed. */
    @POST
    @Path("filter")
    public Response filter(byte[] body) {
        Form form = Form.of(body);
        EventView view = typed.read(Links.ALERTS, form);
        return Replies.open(form.has("export") ? view.exportHref() : view.href());
    }

    private ShownAlerts.View asDrawn(RoutingContext http) {
        return EventView.read(Links.ALERTS, http, forms)
                .asDrawn(Drawn.read(Query.lenient(http).text("drawn")), forms);
    }
}
