package dev.weir.systemtests.ingest;

import static dev.weir.systemtests.fixture.Api.expect;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;

/** Checks a problem reply. */
final class Problems {
    private Problems() {}

    static JsonNode assertProblem(int status, String code, HttpReply reply) {
        JsonNode problem = expect(status, reply);
        assertThat(reply.headers().firstValue("Content-Type")).contains("application/problem+json");
        assertThat(problem.path("code").asText()).isEqualTo(code);
        assertThat(reply.headers().firstValue("Retry-After").isPresent()).isEqualTo(status == 429 || status == 503);
        return problem;
    }
}
