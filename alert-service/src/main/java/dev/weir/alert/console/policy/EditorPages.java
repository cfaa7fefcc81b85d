package dev.weir.alert.console.policy;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.reference.policy.PolicyEditor;
import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.reference.policy.preview.Preview;
import dev.weir.alert.reference.policy.preview.Previews;
import dev.weir.kit.http.BodyLimit;
import dev.weir.policy.InvalidPolicyException;
import dev.weir.policy.PolicyLimits;
import dev.weir.policy.Problem;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

@RolesAllowed("analyst")
@Path(Links.POLICY)
public class EditorPages {
    /** A form spells a byte with up to three. */
    private static final int BODY_BYTES = 4 * PolicyLimits.MAX_BYTES;

    private final PolicyEditor editor;
    private final PolicyHistory history;
    private final Previews previews;

    @CheckedTemplate(basePath = "console/policy")
    static class Templates {
        static native TemplateInstance editor(Frame frame, PolicyHistory.Described live);

        static native TemplateInstance problems(List<Problem> problems);

        static native TemplateInstance checked(
                PolicyEditor.Checked checked, List<DiffLine> diff, boolean overtaken, @Nullable Preview preview);
    }

    EditorPages(PolicyEditor editor, PolicyHistory history, Previews previews) {
        this.editor = editor;
        this.history = history;
        this.previews = previews;
    }

    @GET
    public Response page(RoutingContext http) {
        return Replies.html(Templates.editor(Visit.of(http).frame("policy"), history.live()));
    }

    /** Checks the draft, and tries or applies it if a button says so. */
    @POST
    @BodyLimit(BODY_BYTES)
    public Response submit(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Form form = Form.of(body);
        String draft = form.document("text");
        long seen = VersionPages.number(form.required(form.has("over") ? "over" : "version"));
        try {
            PolicyEditor.Checked checked = editor.check(draft);
            boolean overtaken = checked.liveVersion() != seen;
            if ((form.has("apply") || form.has("over"))
                    && !overtaken
                    && !checked.diff().isEmpty()) {
                PolicyEditor.Intent intent = new PolicyEditor.Intent(visit.actor(), form.text("comment"), seen);
                return visit.done("Version " + editor.apply(draft, intent).version() + " is live.");
            }
            Preview preview = form.has("preview") ? previews.of(draft, Previews.DEFAULT_EVENTS) : null;
            return Replies.html(Templates.checked(checked, DiffLine.of(checked.diff()), overtaken, preview));
        } catch (InvalidPolicyException invalid) {
            return Replies.html(422, Templates.problems(invalid.problems()));
        }
    }
}
