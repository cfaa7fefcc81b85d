package dev.weir.alert.admin.keys;

import dev.weir.kit.auth.Caller;
import dev.weir.kit.auth.KnowsScopes;
import dev.weir.kit.auth.Role;
import dev.weir.kit.keys.KeyTable;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.Cache;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Named keys. They are listed from memory, so this works while Redis is down. */
@Path("/v1/keys")
@RolesAllowed("admin")
@KnowsScopes
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Keys")
public class KeyResource {
    private final KeyChanges changes;
    private final Caller caller;

    /** The key itself is shown once, in the reply that issues it. */
    public record KeyReply(
            String name,
            Role role,
            @Nullable Set<String> merchants,
            String issuedBy,
            Instant time,
            @Nullable String key) {
        static KeyReply of(KeyTable.Key live, @Nullable String secret) {
            return new KeyReply(
                    live.name(),
                    live.role(),
                    live.scope().limited() ? live.scope().merchants() : null,
                    live.issuedBy(),
                    live.issuedAt(),
                    secret);
        }
    }

    public record KeyList(List<KeyReply> items) {}

    KeyResource(KeyChanges changes, Caller caller) {
        this.changes = changes;
        this.caller = caller;
    }

    @POST
    @ResponseStatus(201)
    @Cache(noStore = true)
    @Operation(summary = "Issue a key, which only this reply shows")
    @APIResponse(
            responseCode = "201",
            description = "Issued",
            content = @Content(schema = @Schema(implementation = KeyReply.class)))
    public KeyReply issueKey(KeyRequest request) {
        KeyChanges.NewKey issued = changes.issue(request, caller);
        return KeyReply.of(issued.key(), issued.secret());
    }

    @GET
    @Operation(summary = "List the live keys, by name")
    public KeyList listKeys() {
        return new KeyList(
                changes.list(caller).stream().map(key -> KeyReply.of(key, null)).toList());
    }

    @DELETE
    @Path("/{name}")
    @Operation(summary = "Revoke a key, unless it is the last admin key")
    public void revokeKey(@RestPath String name) {
        changes.revoke(name, caller);
    }
}
