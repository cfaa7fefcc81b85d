package dev.weir.alert.reference.lists;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.alert.index.Bulk;
import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.kit.http.BodyLimit;
import dev.weir.kit.http.Query;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.JsonInput;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListEntryReader;
import dev.weir.model.list.ListKey;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

@Path("/v1/lists")
@RolesAllowed("analyst")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Lists")
public class ListResource {
    private static final int BULK_BYTES = 4 << 20;

    private final ListQueries queries;
    private final ListChanges changes;
    private final ListEntryReader reader;

    ListResource(ListQueries queries, ListChanges changes, NormalForms forms) {
        this.queries = queries;
        this.changes = changes;
        this.reader = new ListEntryReader(forms);
    }

    @GET
    @Operation(summary = "The lists that have entries")
    public ListQueries.Overview lists(@Context RoutingContext http) {
        Query.of(http);
        return queries.overview();
    }

    @GET
    @Path("matches")
    @Operation(summary = "The entries on any list that cover a value, ranges and prefixes included")
    @Parameter(name = "field", in = ParameterIn.QUERY, required = true)
    @Parameter(name = "value", in = ParameterIn.QUERY, required = true)
    public Page<ListQueries.Match> matches(@Context RoutingContext http) {
        Query query = Query.of(http, "field", "value");
        Field field = ListEntryReader.field(query.required("field"));
        return new Page<>(queries.matches(field, reader.searched(field, query.required("value"))), null);
    }

    @GET
    @Path("{list}/entries")
    @Operation(summary = "Entries, in the order of field and value")
    @Parameter(name = "field", in = ParameterIn.QUERY)
    @Parameter(name = "value", in = ParameterIn.QUERY)
    @Parameter(name = "prefix", in = ParameterIn.QUERY)
    @Parameter(name = "imported", in = ParameterIn.QUERY)
    @Parameter(name = "after", in = ParameterIn.QUERY)
    @Parameter(name = "limit", in = ParameterIn.QUERY)
    public Page<Listed> entries(@PathParam("list") String name, @Context RoutingContext http) {
        String list = ListEntryReader.listName(name);
        Query query = Query.of(http, "field", "value", "prefix", "imported", "after", "limit");
        Boolean imported = query.flag("imported");
        Paging paging = Paging.of(query, ListChanges.MAX_PER_CALL);
        String prefix = query.text("prefix");
        if (query.text("value") != null) {
            if (prefix != null) {
                throw new InvalidInputException("prefix", "cannot be given together with value");
            }
            Optional<Listed> found = queries.find(key(list, query.required("field"), query.required("value")));
            return new Page<>(
                    found.filter(entry -> imported == null || entry.imported() == imported).stream()
                            .toList(),
                    null);
        }
        String field = prefix == null ? query.text("field") : query.required("field");
        return queries.page(
                list,
                field == null ? null : ListEntryReader.field(field),
                requireNonNullElse(prefix, ""),
                imported,
                paging);
    }

    @POST
    @Path("{list}/entries")
    @BodyLimit(BULK_BYTES)
    @Operation(summary = "Writes an entry, or an array of up to 1,000")
    @Parameter(name = "imported", in = ParameterIn.QUERY)
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(oneOf = {ListEntry.class, ListEntry[].class})))
    public ListChanges.Written write(@PathParam("list") String name, byte[] body, @Context RoutingContext http) {
        String list = ListEntryReader.listName(name);
        JsonNode json = JsonInput.parse(body);
        List<ListEntry> entries = json.isArray()
                ? Bulk.read("", json, ListChanges.MAX_PER_CALL, reader::read)
                : List.of(reader.read(json));
        return changes.write(
                list, entries, isImport(http), http.user().principal().getString("username"));
    }

    @DELETE
    @Path("{list}/entries")
    @Operation(summary = "Removes one entry")
    @Parameter(name = "field", in = ParameterIn.QUERY, required = true)
    @Parameter(name = "value", in = ParameterIn.QUERY, required = true)
    public ListChanges.Removed remove(@PathParam("list") String name, @Context RoutingContext http) {
        Query query = Query.of(http, "field", "value");
        ListKey key = key(ListEntryReader.listName(name), query.required("field"), query.required("value"));
        return changes.remove(List.of(key), false, http.user().principal().getString("username"));
    }

    @POST
    @Path("{list}/removals")
    @BodyLimit(BULK_BYTES)
    @Operation(summary = "Removes up to 1,000 entries, each given as {field, value}")
    @Parameter(name = "imported", in = ParameterIn.QUERY)
    @RequestBody(content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(type = SchemaType.ARRAY)))
    public ListChanges.Removed removeAll(@PathParam("list") String name, byte[] body, @Context RoutingContext http) {
        String list = ListEntryReader.listName(name);
        List<ListKey> keys = Bulk.read("", JsonInput.parse(body), ListChanges.MAX_PER_CALL, item -> {
            Fields fields = Fields.of(item, Set.of("field", "value"));
            return key(
                    list,
                    Fields.required("field", fields.text("field")),
                    Fields.required("value", fields.identifier("value")));
        });
        return changes.remove(keys, isImport(http), http.user().principal().getString("username"));
    }

    private ListKey key(String list, String fieldName, String value) {
        Field field = ListEntryReader.field(fieldName);
        return new ListKey(list, field, reader.searched(field, value));
    }

    private static boolean isImport(RoutingContext http) {
        return Boolean.TRUE.equals(Query.of(http, "imported").flag("imported"));
    }
}
