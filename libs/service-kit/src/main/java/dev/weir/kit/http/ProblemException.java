package dev.weir.kit.http;

import dev.weir.model.json.Json;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An error reply, in the format of RFC 9457. Its detail must quote no key and no card number. */
public class ProblemException extends RuntimeException {
    public static final String MEDIA_TYPE = "application/problem+json";

    private static final long serialVersionUID = 1L;

    private final int status;
    private final String code;
    private final transient Map<String, Object> members = new LinkedHashMap<>();
    private long retryAfterSeconds = 1;

    /** The code is for programs, and never changes. The detail is for people. */
    public ProblemException(int status, String code, @Nullable String field, String detail) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
        members.put("title", HttpResponseStatus.valueOf(status).reasonPhrase());
        members.put("status", status);
        members.put("code", code);
        if (field != null) {
            members.put("field", field);
        }
        members.put("detail", detail);
    }

    public static ProblemException forbidden(String field, String detail) {
        return new ProblemException(403, "forbidden", field, detail);
    }

    public static ProblemException notFound(String detail) {
        return new ProblemException(404, "not_found", null, detail);
    }

    public static ProblemException conflict(String code, String field, String detail) {
        return new ProblemException(409, code, field, detail);
    }

    public static ProblemException tooMany(String code, String detail) {
        return new ProblemException(429, code, null, detail);
    }

    public static ProblemException unavailable(String code, String detail) {
        return new ProblemException(503, code, null, detail);
    }

    static ProblemException tooLarge(int limitBytes) {
        return new ProblemException(413, "body_too_large", "body", "body must be at most " + limitBytes + " bytes");
    }

    /** Adds a member to the reply. */
    public ProblemException with(String name, Object value) {
        members.put(name, value);
        return this;
    }

    /** For a 429 or a 503, in place of one second. */
    public ProblemException retryAfter(Duration wait) {
        retryAfterSeconds = Math.max(1, wait.plusMillis(999).toSeconds());
        return this;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    /** For handlers outside Jakarta REST. Resource methods throw instead. */
    public void send(HttpServerResponse response) {
        response.headers().addAll(headers());
        response.setStatusCode(status).end(Buffer.buffer(body()));
    }

    Map<String, String> headers() {
        return switch (status) {
            case 401 -> Map.of("Content-Type", MEDIA_TYPE, "WWW-Authenticate", "Bearer");
            case 429, 503 -> Map.of("Content-Type", MEDIA_TYPE, "Retry-After", String.valueOf(retryAfterSeconds));
            default -> Map.of("Content-Type", MEDIA_TYPE);
        };
    }

    byte[] body() {
        return Json.bytes(members);
    }
}
