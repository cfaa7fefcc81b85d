package dev.weir.systemtests.alert;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.fixture.Api.expect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.systemtests.fixture.Api;
import java.util.ArrayList;
import java.util.List;

/** Calls to alert-service with the analyst's key. */
record Analyst(Api api) {
    static final String REVIEW_ALL = """
            lists: [block]
            rules:
              - {id: blocked, when: lists.block, then: block}
              - {id: large, when: event.amount >= 100, then: review}
              - {id: huge, when: event.amount >= 1000, then: review}
            """;

    HttpReply send(String method, String path, Object body) {
        return api.call(ALERT, method, path, body, "analyst");
    }

    JsonNode get(String path) {
        return expect(200, send("GET", path, null));
    }

    JsonNode post(String path, Object body) {
        return expect(200, send("POST", path, body));
    }

    /** The field that a 422 names. */
    String refused(String method, String path, Object body) {
        return expect(422, send(method, path, body)).path("field").asText();
    }

    /** One value of every item, over all pages. The path must have a query. */
    List<String> all(String path, String pointer) {
        JsonNode page = get(path);
        List<String> values = new ArrayList<>(texts(page.path("items"), pointer));
        while (!page.path("next").isNull()) {
            page = get(path + "&after=" + page.path("next").asText());
            values.addAll(texts(page.path("items"), pointer));
        }
        return values;
    }

    static List<String> texts(JsonNode array, String pointer) {
        return array.valueStream().map(item -> item.at(pointer).asText()).toList();
    }
}
