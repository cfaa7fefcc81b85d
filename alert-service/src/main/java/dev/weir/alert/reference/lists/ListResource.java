package dev.weir.alert.reference.lists;

import static dev.weir.model.list.ListEntryReader.listName;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.alert.request.Identifier;
import dev.weir.alert.request.MerchantFilter;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.request.RequestBodies;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.http.BodyLimit;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.input.JsonInput;
import dev.weir.model.list.ListEntry;
import dev.weir.model.list.ListEntryReader;
import dev.weir.model.list.ListKey;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/lists")
@RolesAllowed("viewer")
@KnowsScopes
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Lists")
public class ListResource {
    private static final Pattern IMPORT_ID = Pattern.compile("[A-Za-z0-9-]{1,40}");
    private static final int BULK_BYTES = 4 << 20;

    private final ListQueries queries;
    private final ListChanges changes;
    private final ListEntryReader reader;
    private final Caller caller;

    public record Removal(
            String field,
            @Identifier String value,
            @Identifier @Nullable String merchantId) {}

    ListResource(ListQueries queries, ListChanges changes, NormalForms forms, Caller caller) {
        this.queries = queries;
        this.changes = changes;
        this.reader = new ListEntryReader(forms);
        this.caller = caller;
    }

    @GET
    @Operation(summary = "The lists that have entries")
    public ListQueries.Overview listLists(@RestQuery @Nullable String merchantId) {
        return queries.overview(MerchantFilter.of(merchantId));
    }

    @GET
    @Path("matches")
    @Operation(summary = "The entries on any list that cover a value, ranges and prefixes included")
    public Page<ListQueries.Match> listMatches(
            @RestQuery @Parameter(required = true) Field field,
            @RestQuery @Parameter(required = true) String value,
            @RestQuery @Nullable String merchantId) {
        return new Page<>(queries.matches(field, reader.searched(field, value), MerchantFilter.of(merchantId)), null);
    }

    @GET
    @Path("{list}/entries")
    @Operation(summary = "Entries, in the order of field, value and merchant")
    public Page<Listed> listEntries(
            @RestPath String list,
            @RestQuery @Nullable Field field,
            @RestQuery @Nullable String value,
            @RestQuery @Nullable String prefix,
            @RestQuery @Nullable Boolean imported,
            @RestQuery @Nullable String merchantId,
            @RestQuery @Parameter(description = "Only the entries of no merchant") boolean installation,
            @RestQuery @Nullable String after,
            @RestQuery @DefaultValue(Paging.USUAL_LIMIT) @Schema(minimum = "1", maximum = "" + ListChanges.MAX_PER_CALL)
                    int limit) {
        Paging paging = Paging.of(after, limit);
        if (installation && merchantId != null) {
            throw new InvalidInputException("installation", "cannot be given together with merchantId");
        }
        if (value != null && prefix != null) {
            throw new InvalidInputException("prefix", "cannot be given together with value");
        }
        String text = value == null ? prefix : reader.searched(Fields.required("field", field), value);
        ListQueries.Filter filter = new ListQueries.Filter(
                MerchantFilter.of(merchantId),
                installation,
                text == null ? field : Fields.required("field", field),
                requireNonNullElse(text, ""),
                imported);
        return value == null
                ? queries.page(listName(list), filter, paging)
                : queries.pageOfValue(listName(list), filter, paging);
    }

    @POST
    @RolesAllowed("reviewer")
    @Path("{list}/entries")
    @BodyLimit(BULK_BYTES)
    @Operation(summary = "Writes an entry, or an array of up to 1,000")
    @RequestBody(content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(ref = "ListEntries")))
    public ListChanges.Written writeEntries(
            @RestPath String list,
            @RestQuery boolean imported,
            @RestQuery @Parameter(description = "Calls with the same one share a line in the audit log") @Nullable
                    String importId,
            byte[] body) {
        if (importId != null && !(imported && IMPORT_ID.matcher(importId).matches())) {
            throw new InvalidInputException(
                    "importId", "must be up to 40 letters, digits or dashes, and needs imported=true");
        }
        String name = listName(list);
        JsonNode json = JsonInput.parse(body);
        List<ListEntry> entries = json.isArray()
                ? RequestBodies.objects("", json, ListChanges.MAX_PER_CALL, reader::read)
                : List.of(reader.read(json));
        return changes.write(
                name,
                entries,
                imported ? requireNonNullElse(importId, ListChanges.newImportId()) : null,
                caller.name());
    }

    @DELETE
    @RolesAllowed("reviewer")
    @Path("{list}/entries")
    @Operation(summary = "Removes one entry")
    public ListChanges.Removed removeEntry(
            @RestPath String list,
            @RestQuery @Parameter(required = true) Field field,
            @RestQuery @Parameter(required = true) String value,
            @RestQuery @Nullable String merchantId) {
        return changes.remove(
                List.of(key(listName(list), field, value, MerchantFilter.of(merchantId))), false, caller.name());
    }

    @POST
    @RolesAllowed("reviewer")
    @Path("{list}/removals")
    @BodyLimit(BULK_BYTES)
    @Operation(summary = "Removes up to 1,000 entries")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = Removal[].class)))
    public ListChanges.Removed removeEntries(@RestPath String list, @RestQuery boolean imported, byte[] body) {
        String name = listName(list);
        List<ListKey> keys = RequestBodies.objects("", JsonInput.parse(body), ListChanges.MAX_PER_CALL, item -> {
            Removal removal = RequestBodies.read(item, Removal.class);
            return key(name, Field.fromString(removal.field()), removal.value(), removal.merchantId());
        });
        return changes.remove(keys, imported, caller.name());
    }

    private ListKey key(String list, Field field, String value, @Nullable String merchantId) {
        return new ListKey(list, field, reader.searched(field, value), merchantId);
    }
}
