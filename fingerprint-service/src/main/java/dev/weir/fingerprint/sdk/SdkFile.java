package dev.weir.fingerprint.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.model.Resources;
import jakarta.ws.rs.core.EntityTag;
import jakarta.ws.rs.core.Request;
import jakarta.ws.rs.core.Response;
import java.util.UUID;

/** One file of the SDK. It is served as written: there is no build step. */
record SdkFile(String text, String mediaType, EntityTag tag) {
    static SdkFile load(String name, String mediaType) {
        String text = Resources.text(SdkFile.class, "/sdk/" + name);
        String hash = UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
        return new SdkFile(text, mediaType, new EntityTag(hash, true));
    }

    /** Any page may load it: modules and integrity checks need CORS, and so does a cross-origin isolated page. */
    Response reply(Request request) {
        Response.ResponseBuilder unchanged = request.evaluatePreconditions(tag);
        return (unchanged == null ? Response.ok(text, mediaType + ";charset=UTF-8") : unchanged)
                .tag(tag)
                .header("Cache-Control", "public, max-age=3600")
                .header("Vary", "Accept-Encoding")
                .header("Access-Control-Allow-Origin", "*")
                .header("Cross-Origin-Resource-Policy", "cross-origin")
                .header("X-Content-Type-Options", "nosniff")
                .build();
    }
}
