package dev.weir.fingerprint;

import static dev.weir.fixture.Callers.problem;
import static dev.weir.fixture.Callers.withKey;
import static io.restassured.RestAssured.given;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PublicEndpointTest {
    private static final String PATH = "/v1/fingerprints";
    private static final String SHOP = "https://shop.example";

    @Test
    void aPageOfAnotherOriginIsRefused() {
        withKey("sdk")
                .header("Origin", "https://example.org")
                .body("{}")
                .post(PATH)
                .then()
                .spec(problem(403, "forbidden", "Origin"))
                .header("Access-Control-Allow-Origin", nullValue());
    }

    @Test
    void anAllowedPagePassesThePreflightAndCanReadARefusal() {
        given().header("Origin", SHOP)
                .options(PATH)
                .then()
                .statusCode(204)
                .header("Access-Control-Allow-Headers", "Authorization, Content-Type");
        withKey("analyst")
                .header("Origin", SHOP)
                .body("{}")
                .post(PATH)
                .then()
                .spec(problem(403, "forbidden", "Authorization"))
                .header("Access-Control-Allow-Origin", SHOP);
        given().header("Origin", SHOP)
                .body("{}")
                .post(PATH)
                .then()
                .spec(problem(401, "missing_key", "Authorization"))
                .header("Access-Control-Allow-Origin", SHOP);
    }

    @Test
    void aBeaconGivesItsKeyInTheQuery() {
        given().body("{}").post(PATH + "?key=sdk").then().spec(problem(422, "invalid_field", "deviceId"));
        given().body("{}").post(PATH + "?key=guess").then().spec(problem(401, "unknown_key", "Authorization"));
    }

    @Test
    void badReportsAreRefusedByField() {
        report("{\"deviceId\": \"d\", \"riskScore\": 0}").spec(problem(403, "forbidden", "riskScore"));
        report("{\"deviceId\": \" \"}").spec(problem(422, "invalid_field", "deviceId"));
        report("{\"deviceId\": \"undefined\"}").spec(problem(422, "invalid_field", "deviceId"));
        report("").spec(problem(400, "malformed_body", "body"));
        report("[".repeat(30_000)).spec(problem(400, "malformed_body", "body"));
        report(" ".repeat(70_000)).spec(problem(413, "body_too_large", "body"));
    }

    @Test
    void theScriptNeedsNoKeyAndIsCompressedAndRevalidated() {
        String tag = given().get("/v1/sdk.js")
                .then()
                .header("Content-Encoding", "gzip")
                .extract()
                .header("ETag");
        given().header("If-None-Match", tag).get("/v1/sdk.js").then().statusCode(304);
    }

    private static ValidatableResponse report(String body) {
        return withKey("sdk").body(body).post(PATH).then();
    }
}
