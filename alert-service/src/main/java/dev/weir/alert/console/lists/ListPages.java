package dev.weir.alert.console.lists;

import static java.util.Objects.requireNonNullElse;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Frame;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Pager;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.reference.lists.ListQueries;
import dev.weir.alert.reference.lists.ListSummary;
import dev.weir.alert.reference.lists.Listed;
import dev.weir.alert.reference.policy.PolicyHistory;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.Query;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.list.ListEntryReader;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateExtension;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@RolesAllowed("viewer")
@KnowsScopes
@Path(Links.LISTS)
public class ListPages {
    private final ListQueries queries;
    private final PolicyHistory policies;
    private final ListEntryReader reader;
    private final Clock clock;

    @CheckedTemplate(basePath = "console/lists")
    static class Templates {
        static native TemplateInstance page(
                Frame frame,
                String list,
                boolean inPolicy,
                List<ListSummary> lists,
                List<Listed> entries,
                Instant now,
                Pager pager);

        static native TemplateInstance found(Frame frame, List<Listed> entries, Instant now, boolean more);
    }

    @TemplateExtension
    static class Extensions {
        static String href(ListSummary list) {
            return Links.list(list.name());
        }

        static String entityHref(Listed entry) {
            return Links.with(Links.entity(entry.field(), entry.value()), Links.MERCHANT, entry.merchantId());
        }
    }

    ListPages(ListQueries queries, PolicyHistory policies, NormalForms forms, Clock clock) {
        this.queries = queries;
        this.policies = policies;
        this.reader = new ListEntryReader(forms);
        this.clock = clock;
    }

    @GET
    public Response page(RoutingContext http) {
        Query query = Query.lenient(http);
        Visit visit = Visit.of(http);
        String merchantId = visit.merchantId();
        String only = visit.caller().scope().narrowedTo(merchantId).only();
        List<String> declared = new ArrayList<>(policies.liveLists(null));
        if (only != null) {
            declared.addAll(policies.liveLists(only));
        }
        Map<String, ListSummary> lists = new LinkedHashMap<>();
        declared.forEach(name -> lists.put(name, new ListSummary(name, 0, 0)));
        queries.overview(merchantId).items().forEach(summary -> lists.put(summary.name(), summary));
        String list = ListEntryReader.listName(requireNonNullElse(
                query.text("list"), lists.keySet().stream().findFirst().orElse("block")));
        lists.putIfAbsent(list, new ListSummary(list, 0, 0));
        String after = query.text("after");
        Page<Listed> page =
                queries.page(list, ListQueries.Filter.of(merchantId), Paging.of(after, Paging.DEFAULT_LIMIT));
        return Replies.html(Templates.page(
                visit.frame("lists"),
                list,
                declared.contains(list),
                List.copyOf(lists.values()),
                page.items(),
                clock.instant(),
                Pager.of(href(list, merchantId), after, page.next())));
    }

    /** The entries of any field that cover the text, or begin with it. It is posted, as it may be a card number. */
    @POST
    @Path("search")
    public Response search(byte[] body, RoutingContext http) {
        Form form = Form.of(body);
        String list = ListEntryReader.listName(form.required("list"));
        String merchantId = ListForms.merchantId(form);
        if (!form.has("q")) {
            return Replies.open(href(list, merchantId));
        }
        String text = Fields.identifier("search", form.required("q"));
        Set<Listed> found = new LinkedHashSet<>();
        boolean more = false;
        for (Field field : queries.searchableFields(list, merchantId)) {
            found.addAll(covering(list, field, text, merchantId));
            Page<Listed> beginning = queries.page(
                    list,
                    new ListQueries.Filter(merchantId, false, field, text, null),
                    new Paging(null, Paging.DEFAULT_LIMIT));
            found.addAll(beginning.items());
            more |= beginning.next() != null;
        }
        return Replies.html(Templates.found(Visit.of(http).bareFrame(), List.copyOf(found), clock.instant(), more));
    }

    private static String href(String list, @Nullable String merchantId) {
        return Links.with(Links.list(list), Links.MERCHANT, merchantId);
    }

    private List<Listed> covering(String list, Field field, String text, @Nullable String merchantId) {
        try {
            return queries.matches(field, reader.searched(field, text), merchantId).stream()
                    .map(ListQueries.Match::entry)
                    .filter(entry -> entry.list().equals(list))
                    .toList();
        } catch (InvalidInputException notOfThisKind) {
            return List.of();
        }
    }
}
