package dev.weir.alert.console.models;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.reference.model.ModelFile;
import dev.weir.alert.reference.model.ModelLibrary;
import dev.weir.alert.reference.model.ModelResource;
import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.review.statistics.ModelStatistics;
import dev.weir.kit.http.Query;
import dev.weir.policy.Policy;
import dev.weir.policy.model.TreeModel;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@RolesAllowed("viewer")
@Path(ModelPages.PATH)
public class ModelPages {
    static final String PATH = Links.HOME + "/models";

    private final ModelStatistics statistics;
    private final ModelLibrary library;
    private final PolicyHistory policies;
    private final Clock clock;

    /** A file, with the names that the live policy gives it. */
    public record Listed(ModelFile file, List<String> liveAs) {}

    @CheckedTemplate(basePath = "console/models")
    static class Templates {
        static native TemplateInstance page(
                Frame frame, int hours, List<HeatMap> models, List<Listed> files, @Nullable String older);
    }

    ModelPages(ModelStatistics statistics, ModelLibrary library, PolicyHistory policies, Clock clock) {
        this.statistics = statistics;
        this.library = library;
        this.policies = policies;
        this.clock = clock;
    }

    @GET
    public Response page(RoutingContext http) {
        Visit visit = Visit.of(http);
        Query query = Query.lenient(http);
        int hours = query.integer("hours", 1, ModelStatistics.MAX_HOURS, ModelStatistics.USUAL_HOURS);
        ModelStatistics.Report report = statistics.upTo(clock.instant(), hours, visit.merchantId());
        Page<ModelFile> files = library.list(Paging.of(query.text("after"), Paging.DEFAULT_LIMIT));
        Map<String, TreeModel> live =
                policies.livePolicy(null).map(Policy::models).orElse(Map.of());
        return Replies.html(Templates.page(
                visit.frame("models"),
                hours,
                report.models().stream()
                        .map(model -> HeatMap.of(model, report.bands()))
                        .toList(),
                files.items().stream().map(file -> listed(file, live)).toList(),
                files.next() == null
                        ? null
                        : Links.with(
                                Links.with(PATH + "?hours=" + hours, Links.MERCHANT, visit.merchantId()),
                                "after",
                                files.next())));
    }

    @GET
    @Path("file")
    public Response download(RoutingContext http) {
        return ModelResource.attachment(library, Query.lenient(http).required("sha256"));
    }

    private static Listed listed(ModelFile file, Map<String, TreeModel> live) {
        return new Listed(
                file,
                live.entrySet().stream()
                        .filter(model -> model.getValue().sha256().equals(file.sha256()))
                        .map(Map.Entry::getKey)
                        .toList());
    }
}
