package dev.weir.fingerprint.sdk;

import io.quarkus.vertx.http.Compressed;
import io.smallrye.common.annotation.NonBlocking;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Request;
import jakarta.ws.rs.core.Response;

@Path("/v1")
@PermitAll
@NonBlocking
public class SdkResource {
    private final SdkFile script = SdkFile.load("sdk.js", "text/javascript");
    private final SdkFile module = SdkFile.load("sdk.mjs", "text/javascript");
    private final SdkFile types = SdkFile.load("sdk.d.mts", "text/plain");

    @GET
    @Path("sdk.js")
    @Compressed
    public Response script(Request request) {
        return script.reply(request);
    }

    @GET
    @Path("sdk.mjs")
    public Response module(Request request) {
        return module.reply(request);
    }

    @GET
    @Path("sdk.d.mts")
    public Response types(Request request) {
        return types.reply(request);
    }
}
