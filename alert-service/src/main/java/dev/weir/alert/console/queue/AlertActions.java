package dev.weir.alert.console.queue;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.request.EntityFields;
import dev.weir.alert.review.alerts.AlertDesk;
import dev.weir.alert.review.alerts.AlertGroups;
import dev.weir.alert.review.alerts.Blocker;
import dev.weir.alert.review.alerts.Resolution;
import dev.weir.alert.review.alerts.Selection;
import dev.weir.alert.review.alerts.ShownAlerts;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.BodyLimit;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Resolves, assigns and comments, for every page that shows events. */
@KnowsScopes
@RolesAllowed("reviewer")
@Path(Links.ALERTS + "/action")
public class AlertActions {
    private static final int BODY_BYTES = 1 << 20;

    private final AlertDesk desk;
    private final ShownAlerts shown;
    private final AlertGroups groups;
    private final Blocker blocker;
    private final ListNotes listNotes;
    private final NormalForms forms;
    private final Clock clock;

    AlertActions(
            AlertDesk desk,
            ShownAlerts shown,
            AlertGroups groups,
            Blocker blocker,
            ListNotes listNotes,
            NormalForms forms,
            Clock clock) {
        this.desk = desk;
        this.shown = shown;
        this.groups = groups;
        this.blocker = blocker;
        this.listNotes = listNotes;
        this.forms = forms;
        this.clock = clock;
    }

    @POST
    @BodyLimit(BODY_BYTES)
    public Response act(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Form form = Form.of(body);
        String action = form.required("do");
        Drawn drawn = Drawn.read(form.text("drawn"));
        Ticks ticks = Ticks.read(form);
        EventView view = EventView.read(Links.ALERTS, form.names(), form::text, forms);
        Batch batch =
                new Batch(desk, blocker, listNotes, names(ticks, view.asDrawn(drawn, forms)), drawn, visit.actor());
        String comment = form.text("comment");
        return visit.done(
                switch (action) {
                    case "comment" -> batch.comment(form.required("comment"));
                    case "assign" ->
                        batch.assign(form.has("to") ? Fields.identifier("to", form.required("to")) : null, comment);
                    default -> {
                        AlertStatus status = AlertStatus.named(action);
                        boolean mixed = !(ticks instanceof Ticks.Rows) && view.ofAnyStatus();
                        yield batch.resolve(new Resolution(status, comment, blocking(form, status)), mixed);
                    }
                });
    }

    private List<Selection.Name> names(Ticks ticks, ShownAlerts.View view) {
        if (ticks instanceof Ticks.Everything all) {
            return shown.require(view, any -> true, all.alerts(), all.oldest());
        }
        if (ticks instanceof Ticks.Groups ticked) {
            return shown.require(
                    view,
                    alert -> groups.keyOf(alert, ticked.by())
                            .filter(ticked.keys()::contains)
                            .isPresent(),
                    ticked.alerts(),
                    ticked.oldest());
        }
        return ((Ticks.Rows) ticks).names();
    }

    private Resolution.@Nullable Blocking blocking(Form form, AlertStatus status) {
        if (!form.has("block")) {
            return null;
        }
        if (status != AlertStatus.FRAUD) {
            throw new InvalidInputException("blocking", "goes only with Fraud: untick what to block first");
        }
        Set<Field> fields = form.all("block").stream()
                .map(name -> EntityFields.require("block", Field.fromString(name)))
                .collect(Collectors.toSet());
        return new Resolution.Blocking(fields, form.required("list"), form.end("for", clock.instant()));
    }
}
