package dev.weir.alert.console.queue;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.EventLedger;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
import dev.weir.model.event.NormalForms;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** The search over all events, alerts or not, from which any that was decided can be labelled. */
@KnowsScopes
@RolesAllowed("viewer")
@Path(Links.DECISIONS)
public class DecisionSearch {
    private final EventLedger ledger;
    private final TypedFilters typed;
    private final DeskChoices choices;
    private final Drawing drawing;
    private final NormalForms forms;

    @CheckedTemplate(basePath = "console/queue")
    static class Templates {
        static native TemplateInstance decisions(
                Frame frame,
                EventView view,
                DeskChoices.Choices choices,
                Drawn drawn,
                List<EventLine> lines,
                Pager pager);
    }

    DecisionSearch(EventLedger ledger, TypedFilters typed, DeskChoices choices, Drawing drawing, NormalForms forms) {
        this.ledger = ledger;
        this.typed = typed;
        this.choices = choices;
        this.drawing = drawing;
        this.forms = forms;
    }

    @GET
    public Response page(RoutingContext http) {
        EventView view = EventView.read(Links.DECISIONS, http, forms);
        String after = Query.lenient(http).text("after");
        Drawn drawn = drawing.begin();
        Page<EventLine> page = ledger.page(view.filter(forms), Paging.of(after, Paging.DEFAULT_LIMIT), EventLine::of);
        return Replies.html(Templates.decisions(
                Visit.of(http).frame("decisions"),
                view,
                choices.forLines(view.merchantId(), page.items()),
                drawn,
                page.items(),
                Pager.of(view.href(), after, page.next())));
    }

    @POST
    @Path("filter")
    public Response filter(byte[] body) {
        return Replies.open(typed.read(Links.DECISIONS, Form.of(body)).href());
    }
}
