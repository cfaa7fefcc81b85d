package dev.weir.alert.console.policy;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.reference.policy.PolicyChanges;
import dev.weir.alert.reference.policy.PolicyEditor;
import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.http.Query;
import dev.weir.model.input.InvalidInputException;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;

@RolesAllowed("analyst")
@Path(Links.POLICY + "/history")
public class VersionPages {
    private static final int VERSIONS_PER_PAGE = 20;

    private final PolicyEditor editor;
    private final PolicyHistory history;

    @CheckedTemplate(basePath = "console/policy")
    static class Templates {
        static native TemplateInstance history(
                Frame frame, List<PolicyHistory.Described> versions, long live, Pager pager);

        static native TemplateInstance version(
                Frame frame, PolicyHistory.Described shown, long live, List<DiffLine> diff, List<DiffLine> rollback);
    }

    VersionPages(PolicyEditor editor, PolicyHistory history) {
        this.editor = editor;
        this.history = history;
    }

    @GET
    public Response history(RoutingContext http) {
        String after = Query.lenient(http).text("after");
        Page<PolicyHistory.Described> page = history.versions(Paging.of(after, VERSIONS_PER_PAGE));
        return Replies.html(Templates.history(
                Visit.of(http).frame("policy"),
                page.items(),
                history.live().version(),
                Pager.of(Links.POLICY + "/history", after, page.next())));
    }

    @GET
    @Path("version")
    public Response version(RoutingContext http) {
        PolicyHistory.Described shown =
                history.version(number(Query.lenient(http).required("number")));
        PolicyHistory.Described live = history.live();
        String rollback =
                PolicyChanges.diff("live", requireNonNull(live.text()), "shown", requireNonNull(shown.text()));
        return Replies.html(Templates.version(
                Visit.of(http).frame("policy"),
                shown,
                live.version(),
                DiffLine.of(shown.diff()),
                DiffLine.of(rollback)));
    }

    @POST
    @Path("rollback")
    public Response rollBack(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Form form = Form.of(body);
        long number = number(form.required("number"));
        long seen = number(form.required("live"));
        if (seen != history.live().version()) {
            throw ProblemException.conflict(
                    "stale_version", "live", "the policy has changed since this page was drawn; load it again");
        }
        PolicyEditor.Applied applied =
                editor.rollBack(number, new PolicyEditor.Intent(visit.actor(), form.text("comment"), seen));
        return visit.doneAndOpen(
                Links.POLICY, "Version %d is live, with the text of version %d.".formatted(applied.version(), number));
    }

    static long number(String text) {
        if (!text.matches("[0-9]{1,18}")) {
            throw new InvalidInputException("version", "must be a whole number");
        }
        return Long.parseLong(text);
    }
}
