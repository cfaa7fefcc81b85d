package dev.weir.alert.console.audit;

import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.admin.audit.AuditLog;
import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;

@RolesAllowed("viewer")
@KnowsScopes
@Path(Links.AUDIT)
public class AuditPages {
    private final AuditLog log;

    @CheckedTemplate(basePath = "console/audit")
    static class Templates {
        static native TemplateInstance page(Frame frame, AuditView view, List<AuditLine> lines, Pager pager);
    }

    AuditPages(AuditLog log) {
        this.log = log;
    }

    @GET
    public Response page(RoutingContext http) {
        Query query = Query.lenient(http);
        String after = query.text("after");
        AuditView view = AuditView.of(query::text);
        Page<AuditLine> page = log.page(view.filter(), Paging.of(after, Paging.DEFAULT_LIMIT));
        return Replies.html(Templates.page(
                Visit.of(http).frame("audit"), view, page.items(), Pager.of(view.href(), after, page.next())));
    }

    /** The search is posted, so that a card number never stands in an address. */
    @POST
    @Path("filter")
    public Response filter(byte[] body) {
        AuditView view = AuditView.of(Form.of(body)::text);
        String text = view.filter().text();
        return Replies.open(text == null ? view.href() : view.with("q", log.searchable(text)));
    }
}
