package dev.weir.alert.console.policy;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** The merchants that have a policy of their own. */
@RolesAllowed("viewer")
@KnowsScopes
@Path(ChosenPolicy.MERCHANTS)
public class MerchantPolicyPages {
    private final PolicyHistory history;

    public record Row(ChosenPolicy policy, PolicyHistory.Described live) {}

    @CheckedTemplate(basePath = "console/policy")
    static class Templates {
        static native TemplateInstance merchants(Frame frame, List<Row> rows, Pager pager);
    }

    MerchantPolicyPages(PolicyHistory history) {
        this.history = history;
    }

    @GET
    public Response page(RoutingContext http) {
        Visit visit = Visit.of(http);
        if (visit.merchantId() != null) {
            return Replies.seeOther(ChosenPolicy.named(visit).editor()).build();
        }
        String after = Query.lenient(http).text("after");
        Page<PolicyHistory.Described> page =
                history.ofMerchants(visit.caller().scope(), Paging.of(after, Paging.DEFAULT_LIMIT));
        List<Row> rows = page.items().stream()
                .map(live -> new Row(new ChosenPolicy(live.merchantId()), live))
                .toList();
        return Replies.html(
                Templates.merchants(visit.frame("policy"), rows, Pager.of(ChosenPolicy.MERCHANTS, after, page.next())));
    }
}
