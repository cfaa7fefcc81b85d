package dev.weir.fingerprint.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import jakarta.ws.rs.core.EntityTag;
import jakarta.ws.rs.core.Request;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.UUID;

/** One file of the SDK. It is served as written: there is no build step. */
record SdkFile(String text, String mediaType, EntityTag tag) {

    static SdkFile load(String name, String mediaType) {
        try (InputStream in = requireNonNull(SdkFile.class.getResourceAsStream("/sdk/" + name), name)) {
            byte[] content = in.readAllBytes();
            EntityTag tag = new EntityTag(UUID.nameUUIDFromBytes(content).toString(), true);
            return new SdkFile(new String(content, UTF_8), mediaType, tag);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
