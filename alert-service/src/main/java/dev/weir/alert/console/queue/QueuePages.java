package dev.weir.alert.console.queue;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.alerts.Alert;
import dev.weir.alert.review.alerts.AlertExport;
import dev.weir.alert.review.alerts.AlertQueries;
import dev.weir.alert.review.lookup.EntityQueries;
import dev.weir.kit.http.Query;
import dev.weir.ledger.events.EventFilter;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.json.Times;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

@RolesAllowed("analyst")
@Path(Links.ALERTS)
public class QueuePages {
    private static final String NOBODY = "(nobody)";

    private final AlertQueries alerts;
    private final AlertExport export;
    private final EntityQueries entities;
    private final DeskChoices choices;
    private final NormalForms forms;
    private final Clock clock;

    @CheckedTemplate(basePath = "console/queue")
    static class Templates {
        static native TemplateInstance alerts(
                Frame frame,
                QueueView view,
                DeskChoices.Choices choices,
                Instant shownAt,
                List<Alert> alerts,
                Pager pager);

        static native TemplateInstance groups(
                Frame frame, QueueView view, DeskChoices.Choices choices, Instant shownAt, AlertQueries.Groups groups);
    }

    QueuePages(
            AlertQueries alerts,
            AlertExport export,
            EntityQueries entities,
            DeskChoices choices,
            NormalForms forms,
            Clock clock) {
        this.alerts = alerts;
        this.export = export;
        this.entities = entities;
        this.choices = choices;
        this.forms = forms;
        this.clock = clock;
    }

    @GET
    public Response page(RoutingContext http) {
        QueueView view = view(http);
        EventFilter filter = view.filter(forms);
        Frame frame = Visit.of(http).frame("alerts");
        Instant now = clock.instant();
        Field by = view.by();
        if (by != null) {
            return Replies.html(Templates.groups(
                    frame, view, choices.forAnyAlert(), now, alerts.groups(filter, by, Paging.DEFAULT_LIMIT)));
        }
        String after = Query.lenient(http).text("after");
        Page<Alert> page = alerts.page(filter, Paging.of(after, Paging.DEFAULT_LIMIT));
        return Replies.html(Templates.alerts(
                frame, view, choices.forAnyAlert(), now, page.items(), Pager.of(view.href(), after, page.next())));
    }

    @GET
    @Path("export")
    public Response export(RoutingContext http) throws IOException {
        return export.csv(view(http).filter(forms));
    }

    /** Filters are posted, so that only their normal forms reach an address. */
    @POST
    @Path("filter")
    public Response filter(byte[] body) {
        Form form = Form.of(body);
        String owner = form.text("owner");
        QueueView view = QueueView.read(form.names(), name -> Optional.ofNullable(form.text(name)), forms)
                .with(NOBODY.equals(owner) ? "unassigned" : "assignee", NOBODY.equals(owner) ? "true" : owner);
        for (String bound : List.of("from", "until")) {
            view = view.with(
                    bound, form.has(bound) ? Times.format(Fields.time(bound, form.required(bound) + "Z")) : null);
        }
        if (form.has("value")) {
            Field field = Field.fromString(form.required("field"));
            view = view.with(field.jsonName(), fitForAnAddress(field, form.required("value")));
        }
        return Replies.open(view.href());
    }

    /** A card number typed in as some other id would stay as it is, so it must be an id that Weir has seen. */
    private String fitForAnAddress(Field field, String typed) {
        String value = forms.of(field, typed);
        boolean mayBeCardNumber = !forms.of(Field.CARD_ID, value).equals(value);
        if (mayBeCardNumber
                && entities.search(value, null).entities().stream()
                        .noneMatch(hit -> hit.field().equals(field))) {
            throw new InvalidInputException("value", "is no known " + field + "; for a card number, choose Card");
        }
        return value;
    }

    private QueueView view(RoutingContext http) {
        Query query = Query.lenient(http);
        return QueueView.read(query.names(), name -> Optional.ofNullable(query.text(name)), forms);
    }
}
