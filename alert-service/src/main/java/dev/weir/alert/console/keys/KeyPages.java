package dev.weir.alert.console.keys;

import dev.weir.alert.admin.keys.KeyChanges;
import dev.weir.alert.admin.keys.KeyRequest;
import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.Choices;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.auth.Role;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.keys.KeyTable;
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
import org.jspecify.annotations.Nullable;

@RolesAllowed("admin")
@KnowsScopes
@Path(Links.KEYS)
public class KeyPages {
    private final KeyChanges changes;

    @CheckedTemplate(basePath = "console/keys")
    static class Templates {
        static native TemplateInstance page(Frame frame, List<KeyTable.Key> keys);

        static native TemplateInstance issued(KeyChanges.NewKey issued);
    }

    KeyPages(KeyChanges changes) {
        this.changes = changes;
    }

    @GET
    public Response page(RoutingContext http) {
        Visit visit = Visit.of(http);
        String merchantId = visit.merchantId();
        List<KeyTable.Key> keys = changes.list(visit.caller()).stream()
                .filter(key -> merchantId == null || key.scope().merchants().contains(merchantId))
                .toList();
        return Replies.html(Templates.page(visit.frame("keys"), keys));
    }

    /** The secret takes the place of the page's content. It is in this reply alone, and never in Redis. */
    @POST
    public Response issue(byte[] body, RoutingContext http) {
        Form form = Form.of(body);
        KeyRequest request = new KeyRequest(
                form.required("name"), Choices.named("role", form.required("role"), Role.class), merchants(form));
        return Replies.inPlaceOf(
                "#key-ring",
                Templates.issued(changes.issue(request, Visit.of(http).caller())));
    }

    @POST
    @Path("revoke")
    public Response revoke(byte[] body, RoutingContext http) {
        Visit visit = Visit.of(http);
        Form form = Form.of(body);
        String name = form.required("name");
        String shown = form.required("issued");
        for (KeyTable.Key key : changes.list(visit.caller())) {
            if (key.name().equals(name) && !key.issuedAt().toString().equals(shown)) {
                throw ProblemException.conflict(
                        "key_replaced",
                        "issued",
                        "nothing was revoked: %s has issued another key of that name since this page was drawn"
                                .formatted(key.issuedBy()));
            }
        }
        changes.revoke(name, visit.caller());
        return visit.done("The key " + name + " is revoked.");
    }

    /** A key for the whole installation must be asked for, so that a forgotten field gives nobody more rights. */
    private static @Nullable List<String> merchants(Form form) {
        List<String> named = form.document("merchants")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .distinct()
                .toList();
        if (form.has("all") != named.isEmpty()) {
            throw new InvalidInputException(
                    "merchants",
                    named.isEmpty()
                            ? "must be named, unless the key is for the whole installation"
                            : "must be empty in a key for the whole installation");
        }
        return named.isEmpty() ? null : named;
    }
}
