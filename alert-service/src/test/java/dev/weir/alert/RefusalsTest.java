package dev.weir.alert;

import static dev.weir.fixture.Callers.problem;
import static dev.weir.fixture.Callers.withKey;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import dev.weir.model.event.Field;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class RefusalsTest {
    @Test
    void everyCallNeedsItsRoleAndKnowsItsParameters() {
        Map<String, Map<String, Object>> paths =
                given().get("/q/openapi?format=json").path("paths");
        assertThat(paths).containsKeys("/v1/alerts", "/v1/keys");
        paths.forEach((template, operations) -> operations.keySet().forEach(method -> {
            String path = template.replaceAll("\\{\\w+}", "1");

            given().cookie("weir_session", "any")
                    .request(method, path)
                    .then()
                    .spec(problem(401, "missing_key", "Authorization"));
            for (String role : List.of("sdk", "gateway")) {
                withKey(role).request(method, path).then().spec(problem(403, "forbidden", "Authorization"));
            }
            withKey("admin").request(method, path + "?typo=1").then().spec(problem(422, "invalid_field", "typo"));
        }));
    }

    @Test
    void aMethodThatNamesNoRoleIsOpenToNobody() {
        withKey("admin").get("/v1/forgotten").then().spec(problem(403, "forbidden", "Authorization"));
    }

    @Test
    void parametersArriveTrimmedTypedAndWhole() {
        withKey("analyst")
                .urlEncodingEnabled(false)
                .get("/v1/echo?text=+a;b%2B&field=userId&until=2027-01-04T10:30:00%2B01:00&limit=+")
                .then()
                .body(equalTo("a;b+ userId 2027-01-04T09:30:00Z 5"));
    }

    @ParameterizedTest
    @CsvSource({
        "/v1/alerts?limit=501,               limit",
        "/v1/alerts?limit=ten,               limit",
        "/v1/alerts?status=closed,           status",
        "/v1/alerts?from=yesterday,          from",
        "/v1/alerts?unassigned=yes,          unassigned",
        "/v1/alerts?rule=a&rule=b,           rule",
        "/v1/alerts?Rule=a,                  Rule",
        "/v1/alerts?entities.1=a,            entities.1",
        "/v1/statistics?entities.phone=a,    entities.phone",
        "/v1/decisions?label=bad,            label",
        "/v1/alerts/groups,                  by",
        "/v1/entities?field=userId&value=,   value",
        "/v1/audit?area=none,                area",
        "/v1/webhooks/1/deliveries?status=x, status"
    })
    void aWrongParameterIsRefusedByName(String path, String field) {
        withKey("admin").get(path).then().spec(problem(422, "invalid_field", field));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v1/keys                       | {"name": "shop", "role": "root"} | 422 | role
            /v1/keys                       | {"nmae": "shop", "role": "sdk"}  | 422 | nmae
            /v1/webhooks                   | {"url": "hook"}                  | 422 | url
            /v1/webhooks                   | ''                               | 400 | body
            /v1/webhooks/1/rotation        | {"overlapSeconds": -1}           | 422 | overlapSeconds
            /v1/alerts/login/1/comments    | {"comment": " "}                 | 422 | comment
            /v1/alerts/login/1/comments    | {"comment": "a", "comment": "b"} | 400 | body
            /v1/alerts/login/1/assignment  | ''                               | 400 | body
            /v1/alerts/login/1/resolution  | []                               | 422 | body
            """)
    void aWrongBodyIsRefusedByNameWhateverItsType(String path, String body, int status, String field) {
        for (String type : List.of("application/json", "application/x-www-form-urlencoded")) {
            withKey("admin")
                    .contentType(type)
                    .body(body)
                    .post(path)
                    .then()
                    .spec(problem(status, status == 400 ? "malformed_body" : "invalid_field", field));
        }
    }

    @Path("/v1")
    public static class Probes {
        @GET
        @Path("forgotten")
        @Operation(hidden = true)
        public String forgotten() {
            return "open";
        }

        @GET
        @Path("echo")
        @RolesAllowed("analyst")
        @Operation(hidden = true)
        public String echo(
                @RestQuery String text,
                @RestQuery Field field,
                @RestQuery Instant until,
                @RestQuery @DefaultValue("5") int limit) {
            return text + " " + field + " " + until + " " + limit;
        }
    }
}
