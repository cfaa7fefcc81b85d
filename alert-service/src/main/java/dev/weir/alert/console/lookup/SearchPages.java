package dev.weir.alert.console.lookup;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.console.session.Visit;
import dev.weir.alert.console.web.Fact;
import dev.weir.alert.console.web.Form;
import dev.weir.alert.console.web.Links;
import dev.weir.alert.console.web.Replies;
import dev.weir.alert.reference.lists.ListQueries;
import dev.weir.alert.review.lookup.EntityQueries;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Search by any id. It is posted and never repeated, because it may be a card number. */
@KnowsScopes
@RolesAllowed("viewer")
@Path(Links.HOME + "/search")
public class SearchPages {
    private final EntityQueries entities;
    private final ListQueries lists;
    private final EntityFacts entityFacts;
    private final NormalForms forms;

    @CheckedTemplate(basePath = "console/lookup")
    static class Templates {
        static native TemplateInstance hits(List<Fact> hits);
    }

    SearchPages(EntityQueries entities, ListQueries lists, EntityFacts entityFacts, NormalForms forms) {
        this.entities = entities;
        this.lists = lists;
        this.entityFacts = entityFacts;
        this.forms = forms;
    }

    @POST
    public Response search(RoutingContext http, byte[] body) {
        String text = Fields.identifier("search", Form.of(body).required("q"));
        EntityQueries.Hits found = entities.search(text, null);
        List<Fact> hits = Stream.of(
                        found.events().stream()
                                .map(event -> new Fact(
                                        event.type(),
                                        event.id(),
                                        Links.decision(event.type(), event.id(), event.time()))),
                        found.entities().stream()
                                .map(entity -> entityFacts.of(entity.field(), entity.value(), entity.merchantId())),
                        entities.kinds().stream().flatMap(field -> listed(field, text)))
                .flatMap(Function.identity())
                .distinct()
                .toList();
        return hits.size() == 1
                ? Replies.open(Visit.of(http)
                        .bareFrame()
                        .keeping(requireNonNull(hits.get(0).href())))
                : Replies.html(Templates.hits(hits));
    }

    /** A value may be on a list and have no events. */
    private Stream<Fact> listed(Field field, String text) {
        try {
            String value = forms.of(field, text);
            return lists.matches(field, value).stream()
                    .map(match -> entityFacts.of(field, value, match.entry().merchantId()));
        } catch (InvalidInputException notOfThisKind) {
            return Stream.empty();
        }
    }
}
