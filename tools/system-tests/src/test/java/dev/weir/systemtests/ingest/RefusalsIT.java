package dev.weir.systemtests.ingest;

import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.model.json.Json;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Stack;
import java.io.ByteArrayInputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsIT {
    private static final String PATH = "/v1/transactions";
    private static final int LIMIT = 64 << 10;

    private final Stack stack = Stack.shared();
    private final Api api = stack.api();

    @Test
    void theKeyIsCheckedBeforeTheRoleAndTheRoleBeforeTheBody() {
        String large = "x".repeat(LIMIT + 1);
        Problems.assertProblem(401, "missing_key", post(PATH, large, Map.of("Authorization", "Basic x")));
        Problems.assertProblem(401, "unknown_key", post(PATH, large, Map.of("Authorization", "Bearer guess")));
        Problems.assertProblem(403, "forbidden", api.call(INGEST, "POST", PATH, large, "sdk"));
        Problems.assertProblem(413, "body_too_large", post(PATH, large, Map.of()));
    }

    @Test
    void aKeyInTheQueryOpensOnlyWhatAsksForIt() {
        String path = PATH + "?key=" + stack.connection().key("gateway");
        Problems.assertProblem(401, "missing_key", post(path, "{}", Map.of("Authorization", "none")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''          | {"id":                                              | 400 | body
            ''          | [[[[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]]]           | 400 | body
            ''          | []                                                  | 422 | body
            ''          | {"id": 1, "amount": 1e999999999, "currency": "USD"} | 422 | amount
            ''          | {"id": 1, "type": "login"}                          | 422 | type
            ?wait=10001 | {"id": 1, "amount": 1, "currency": "USD"}           | 422 | wait
            ?wiat=0     | {"id": 1, "amount": 1, "currency": "USD"}           | 422 | wiat
            """)
    void badInputIsRefusedByName(String query, String body, int status, String field) {
        String code = status == 400 ? "malformed_body" : "invalid_field";
        JsonNode problem = Problems.assertProblem(status, code, post(PATH + query, body, Map.of()));
        assertThat(problem.path("field").asText()).isEqualTo(field);
    }

    @Test
    void theServersOwnRefusalsAreProblemsToo() {
        Problems.assertProblem(404, "unknown_path", post("/v1/payments", "{}", Map.of()));
        Problems.assertProblem(405, "method_not_allowed", api.call(INGEST, "DELETE", PATH, null, "gateway"));
        Problems.assertProblem(413, "body_too_large", post(PATH, " ".repeat(6 << 20), Map.of()));
    }

    @Test
    void theLimitIsExactWithOrWithoutADeclaredLength() throws Exception {
        String payment = Json.text(fields("id", fresh("tx"), "amount", 1, "currency", "USD"));
        String full = payment + " ".repeat(LIMIT - payment.length());
        expect(200, post(PATH + "?wait=10000", full, Map.of()));
        assertThat(statusOfChunked(full)).isEqualTo(200);
        assertThat(statusOfChunked(full + " ")).isEqualTo(413);
    }

    private int statusOfChunked(String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(
                        stack.connection().url(INGEST).resolve(PATH))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + stack.connection().key("gateway"))
                .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8))))
                .build();
        return HttpClient.newHttpClient()
                .send(request, BodyHandlers.discarding())
                .statusCode();
    }

    private HttpReply post(String path, String body, Map<String, String> headers) {
        return api.call(INGEST, "POST", path, body, "gateway", headers);
    }
}
