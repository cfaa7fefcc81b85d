package dev.weir.alert.webhook.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.weir.alert.webhook.net.Answer;
import dev.weir.model.json.Json;
import java.time.Duration;
import java.util.Map;

/** Reads the reply of a service that answers 200 to nearly everything, and means success only by a code of 0. */
record ErrorCodes(String field, Map<Integer, Result> meanings) {

    static Result gone(String detail) {
        return new Result(Result.Kind.GONE, detail, Duration.ZERO);
    }

    Result read(Answer.Replied reply, Result byStatus) {
        boolean looksDelivered = byStatus.kind() == Result.Kind.DELIVERED;
        JsonNode code = code(reply.body());
        if (!code.isInt()) {
            return looksDelivered ? Result.failed(byStatus.detail() + " without " + field) : byStatus;
        }
        if (code.intValue() == 0) {
            return byStatus;
        }
        String detail = byStatus.detail() + ", " + field + " " + code.intValue();
        Result meaning = meanings.get(code.intValue());
        return meaning == null
                ? new Result(looksDelivered ? Result.Kind.FAILED : byStatus.kind(), detail, byStatus.retryAfter())
                : new Result(meaning.kind(), detail + ": " + meaning.detail(), meaning.retryAfter());
    }

    private JsonNode code(String body) {
        try {
            return Json.MAPPER.readTree(body).path(field);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
