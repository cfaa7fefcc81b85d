package dev.weir.systemtests.openapi;

import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static java.net.URLEncoder.encode;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialects;
import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.Service;
import dev.weir.model.json.Json;
import dev.weir.systemtests.fixture.Api;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Calls a service by the operations of its OpenAPI document, and holds each request and each reply against it. */
final class DocumentedService {
    private static final SchemaRegistry VALIDATORS = SchemaRegistry.withDialect(Dialects.getOpenApi31());

    private final Api api;
    private final Service service;
    private final JsonNode document;
    private final Map<String, Operation> operations = new HashMap<>();
    private final Set<String> succeeded = new HashSet<>();

    private record Operation(String method, String path, JsonNode described) {}

    DocumentedService(Api api, Service service) {
        this.api = api;
        this.service = service;
        this.document = expect(200, api.call(service, "GET", "/q/openapi?format=json", null, "admin"));
        document.path("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, described) -> operations.put(
                        described.required("operationId").asText(),
                        new Operation(method.toUpperCase(Locale.ROOT), path, described))));
        // A document leaves room for later fields. Here, a field that it does not name is a fault.
        document.at("/components/schemas").forEach(schema -> {
            if (schema.has("properties") && !schema.has("additionalProperties")) {
                ((ObjectNode) schema).put("additionalProperties", false);
            }
        });
    }

    /** As admin, and it must succeed. Parameters come as names and values in turn. */
    JsonNode call(String operationId, Object body, Object... parameters) {
        HttpReply reply = send(operationId, "admin", body, parameters);
        assertThat(reply.isSuccess()).as("%s: %s", operationId, reply.body()).isTrue();
        if (body != null) {
            JsonNode content = resolved(operation(operationId).described().path("requestBody"))
                    .path("content");
            check(operationId + "'s request", content.elements().next().path("schema"), Json.MAPPER.valueToTree(body));
        }
        succeeded.add(operationId);
        return reply.parsed();
    }

    JsonNode get(String operationId, Object... parameters) {
        return call(operationId, null, parameters);
    }

    HttpReply send(String operationId, String role, Object body, Object... parameters) {
        Operation operation = operation(operationId);
        String path = operation.path();
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        Map<String, String> headers = new HashMap<>();
        for (Map.Entry<String, Object> given : fields(parameters).entrySet()) {
            String value = given.getValue().toString();
            switch (parameters(operationId).getOrDefault(given.getKey(), "nowhere")) {
                case "path" -> path = path.replace("{" + given.getKey() + "}", encode(value, UTF_8));
                case "query" -> query.add(given.getKey() + "=" + encode(value, UTF_8));
                case "header" -> headers.put(given.getKey(), value);
                default -> throw new AssertionError(operationId + " declares no " + given.getKey());
            }
        }
        if (role == null) {
            headers.put("Authorization", "none");
        }
        HttpReply reply =
                api.call(service, operation.method(), path + query, body, role == null ? "sdk" : role, headers);
        checkReply(operationId, reply);
        return reply;
    }

    /** Where each of an operation's parameters goes. */
    Map<String, String> parameters(String operationId) {
        return operation(operationId)
                .described()
                .path("parameters")
                .valueStream()
                .map(this::resolved)
                .collect(toMap(
                        one -> one.path("name").asText(), one -> one.path("in").asText()));
    }

    List<String> neverCalled() {
        return operations.keySet().stream()
                .filter(id -> !succeeded.contains(id))
                .toList();
    }

    private Operation operation(String id) {
        assertThat(operations).containsKey(id);
        return operations.get(id);
    }

    private void checkReply(String operationId, HttpReply reply) {
        JsonNode replies = operation(operationId).described().path("responses");
        String status = String.valueOf(reply.status());
        JsonNode described = resolved(replies.required(reply.isSuccess() || replies.has(status) ? status : "default"));
        if (!reply.body().isEmpty()) {
            String type =
                    reply.headers().firstValue("Content-Type").orElseThrow().split(";", -1)[0];
            JsonNode content = described
                    .path("content")
                    .propertyStream()
                    .filter(declared -> declared.getKey().startsWith(type))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(operationId + " declares no " + type + " for " + status))
                    .getValue();
            if (type.endsWith("json")) {
                check(operationId + "'s " + status, content.required("schema"), reply.parsed());
            }
        }
    }

    private void check(String what, JsonNode schema, JsonNode value) {
        ObjectNode whole = schema.deepCopy();
        whole.set("components", document.path("components"));
        assertThat(VALIDATORS.getSchema(whole).validate(value))
                .as("%s: %s", what, value)
                .isEmpty();
    }

    private JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? document.requiredAt(node.path("$ref").asText().substring(1)) : node;
    }
}
