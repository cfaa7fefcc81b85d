package dev.weir.alert.console.subject;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.request.RequestBodies;
import dev.weir.alert.subject.SubjectPreview;
import dev.weir.alert.subject.SubjectRequest;
import dev.weir.alert.subject.Subjects;
import dev.weir.alert.subject.Summaries;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
import dev.weir.model.event.Field;
import dev.weir.model.input.InvalidInputException;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** What is held of the person behind an entity, to download or to erase. */
@RolesAllowed("admin")
@KnowsScopes
@Path(Links.HOME + "/subject")
public class SubjectPages {
    private final Subjects subjects;

    @CheckedTemplate(basePath = "subject")
    static class Templates {
        static native TemplateInstance page(
                Frame frame, Field field, String value, SubjectPreview preview, String exportHref);
    }

    SubjectPages(Subjects subjects) {
        this.subjects = subjects;
    }

    @GET
    public Response page(RoutingContext http) {
        SubjectRequest request = requestOf(http);
        SubjectPreview preview = subjects.preview(request);
        Field field = preview.identifiers().get(0).field();
        // A card number is shown, and sent on, only as its hash. An IPv6 network is no value that could be sent.
        String value = field.equals(Field.IP)
                ? request.value()
                : preview.identifiers().get(0).value();
        Frame frame = Visit.of(http).frame("");
        String export =
                Links.with(Links.with(Links.HOME + "/subject/export", "field", field.jsonName()), "value", value);
        return Replies.html(Templates.page(frame, field, value, preview, frame.keeping(export)));
    }

    @GET
    @Path("/export")
    public Response export(RoutingContext http) {
        return subjects.export(requestOf(http));
    }

    @POST
    @Path("/erasure")
    public Response erase(RoutingContext http, byte[] body) {
        Form form = Form.of(body);
        if (!form.has("sure")) {
            throw new InvalidInputException("sure", "must be ticked");
        }
        SubjectRequest request = RequestBodies.read(form.json("field", "value", "merchantId"), SubjectRequest.class);
        Subjects.Erased erased = subjects.erase(request, form.has("lists"));
        return Visit.of(http).doneAndOpen(Links.AUDIT, "Erased " + Summaries.of(erased.counts()) + ".");
    }

    private static SubjectRequest requestOf(RoutingContext http) {
        Query query = Query.lenient(http);
        return new SubjectRequest(
                query.required("field"), query.required("value"), Visit.of(http).merchantId());
    }
}
