package dev.weir.alert.admin.keys;

import dev.weir.kit.auth.Role;
import dev.weir.kit.http.Query;
import dev.weir.kit.keys.KeyRing;
import dev.weir.kit.keys.KeyTable;
import dev.weir.model.input.JsonInput;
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
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jboss.resteasy.reactive.Cache;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

/** Named keys. They are listed from memory, so this works while Redis is down. */
@Path("/v1/keys")
@RolesAllowed("admin")
@Produces(MediaType.APPLICATION_JSON)
public class KeyResource {
    /** The other services read the same record at the same moment. This covers their being a little slower. */
    private static final Duration SPREADING = Duration.ofMillis(250);

    private final KeyTable table;
    private final KeyChanges changes;

    /** The key itself is shown once, in the reply that issues it. */
    public record KeyReply(
            String name,
            Role role,
            String issuedBy,
            Instant time,
            @Nullable String key) {
        static KeyReply of(KeyTable.Key live, @Nullable String secret) {
            return new KeyReply(live.name(), live.role(), live.issuedBy(), live.issuedAt(), secret);
        }
    }

    public record KeyList(List<KeyReply> items) {}

    KeyResource(KeyRing keys) {
        this.table = keys.table();
        this.changes = new KeyChanges(table, keys::write);
    }

    @POST
    @ResponseStatus(201)
    @Cache(noStore = true)
    @Operation(summary = "Issue a key, which only this reply shows")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = KeyRequest.class)))
    public KeyReply issue(@Context RoutingContext http, byte[] body) throws InterruptedException {
        Query.of(http);
        KeyChanges.NewKey issued = changes.issue(
                KeyRequest.read(JsonInput.parse(body)), http.user().principal().getString("username"));
        Thread.sleep(SPREADING.toMillis());
        return KeyReply.of(issued.key(), issued.secret());
    }

    @GET
    @Operation(summary = "List the live keys, by name")
    public KeyList list(@Context RoutingContext http) {
        Query.of(http);
        return new KeyList(
                table.live().stream().map(key -> KeyReply.of(key, null)).toList());
    }

    @DELETE
    @Path("/{name}")
    @Operation(summary = "Revoke a key, unless it is the last admin key")
    public void revoke(@Context RoutingContext http, @PathParam("name") String name) throws InterruptedException {
        Query.of(http);
        changes.revoke(name, http.user().principal().getString("username"));
        Thread.sleep(SPREADING.toMillis());
    }
}
