package dev.weir.alert.console.audit;

import dev.weir.alert.admin.audit.AuditArea;
import dev.weir.alert.admin.audit.AuditLine;
import dev.weir.alert.admin.audit.AuditLog;
import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.Choices;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.http.Query;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@RolesAllowed("analyst")
@Path(Links.AUDIT)
public class AuditPages {
    private final AuditLog log;

    /** Which lines are shown. Null means all. */
    public record View(@Nullable String area, @Nullable String actor) {
        public List<String> areas() {
            return Stream.of(AuditArea.values()).map(AuditArea::jsonName).toList();
        }

        public String inArea(String other) {
            return new View(other, actor).href();
        }

        public String byActor(String other) {
            return new View(area, other).href();
        }

        public String anyArea() {
            return new View(null, actor).href();
        }

        public String anyActor() {
            return new View(area, null).href();
        }

        String href() {
            return Links.with(Links.with(Links.AUDIT, "area", area), "actor", actor);
        }
    }

    @CheckedTemplate(basePath = "console/audit")
    static class Templates {
        static native TemplateInstance page(Frame frame, View view, List<AuditLine> lines, Pager pager);
    }

    AuditPages(AuditLog log) {
        this.log = log;
    }

    @GET
    public Response page(RoutingContext http) {
        Query query = Query.lenient(http);
        String area = query.text("area");
        String after = query.text("after");
        View view = new View(area, query.text("actor"));
        Page<AuditLine> page = log.page(
                new AuditLog.Filter(
                        area == null ? null : Choices.named("area", area, AuditArea.class), view.actor(), null),
                Paging.of(after, Paging.DEFAULT_LIMIT));
        return Replies.html(Templates.page(
                Visit.of(http).frame("audit"), view, page.items(), Pager.of(view.href(), after, page.next())));
    }
}
