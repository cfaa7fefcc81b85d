package dev.weir.cli.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.weir.cli.BadInputException;
import dev.weir.cli.CommandFailedException;
import dev.weir.model.json.Json;
import java.net.http.HttpHeaders;

/** What a service answered. */
public record HttpReply(int status, HttpHeaders headers, String body) {

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    /** The body of a 2xx. A 4xx throws {@link BadInputException}, and anything else {@link CommandFailedException}. */
    public JsonNode json() {
        if (!isSuccess()) {
            throw failure();
        }
        JsonNode json = parsed();
        if (json.isMissingNode() && !body.isEmpty()) {
            throw new CommandFailedException("the answer is not JSON: is this the address of a Weir service?");
        }
        return json;
    }

    RuntimeException failure() {
        return status / 100 == 4 && status != 429
                ? new BadInputException(problem())
                : new CommandFailedException(problem());
    }

    /** Why the call was refused, in the service's words. */
    public String problem() {
        JsonNode problem = parsed();
        String detail = problem.path("detail").asText(problem.path("title").asText("the call failed"));
        return "%s (HTTP %d)".formatted(detail, status);
    }

    /** The body whatever the status, or a missing node if it is not JSON. */
    public JsonNode parsed() {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
