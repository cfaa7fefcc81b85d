package dev.weir.alert.webhook.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.alert.webhook.net.PostOutcome;
import dev.weir.model.json.Json;
import java.time.Duration;
import java.util.Map;

/** Reads the reply of a service that answers 200 to nearly everything, and means success only by a code of 0. */
record ErrorCodes(String field, Map<Integer, Result> meanings) {
    private static final int NONE = Integer.MIN_VALUE;

    static Result gone(String detail) {
        return new Result(Result.Kind.GONE, detail, Duration.ZERO);
    }

    Result read(PostOutcome.Replied reply, Result byStatus) {
        boolean looksDelivered = byStatus.kind() == Result.Kind.DELIVERED;
        int code = code(reply.body());
        if (code == NONE) {
            return looksDelivered ? Result.failed(byStatus.detail() + " without " + field) : byStatus;
        }
        if (code == 0) {
            return byStatus;
        }
        String detail = byStatus.detail() + ", " + field + " " + code;
        Result meaning = meanings.get(code);
        return meaning == null
                ? new Result(looksDelivered ? Result.Kind.FAILED : byStatus.kind(), detail, byStatus.retryAfter())
                : new Result(meaning.kind(), detail + ": " + meaning.detail(), meaning.retryAfter());
    }

    /** DingTalk's manual shows the code both as a number and as a string. */
    private int code(String body) {
        try {
            JsonNode code = Json.MAPPER.readTree(body).path(field);
            return code.isInt() || code.isTextual() ? code.asInt(NONE) : NONE;
        } catch (JsonProcessingException e) {
            return NONE;
        }
    }
}
