package dev.weir.systemtests.subjects;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.model.json.Json;
import dev.weir.model.log.Topic;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SubjectsIT {
    private static final String POLICY = """
            lists: [block]
            features:
              n: {fn: count, of: transaction, by: userId, within: 1h}
              before: {fn: last, n: 3, of: transaction, by: ip, within: 1h}
              frauds: {fn: count, label: fraud, by: merchantId, within: 1h}
            rules:
              - {id: known, when: profile.name != '', then: review}
            """;

    private final Stack stack = Stack.shared();
    private final Api api = stack.api();
    private final String secret = fresh("secret");
    private final String user = secret + "_user";
    private final String shop = fresh("shop");
    private final String ip = "2001:db8:%x::1".formatted(secret.hashCode() & 0xffff);

    @BeforeEach
    void applyThePolicy() {
        api.policy(POLICY);
    }

    @Test
    void aPersonIsExportedWholeAndThenToldOfNowhere() {
        api.profile(user, "name", secret);
        api.enlist("block", "cardId", secret + "_card", "reason", "Stolen from " + secret);
        try (Receiver hook = new Receiver(api, "merchantId", shop)) {
            Map<String, Object> first = fields("id", fresh("tx"), "amount", 10, "currency", "USD");
            first.putAll(hers(secret + "+a@example.com"));
            String id = expect(200, api.post(first, 10_000)).path("id").asText();
            String second = pay(hers(secret + "@example.com")).path("id").asText();
            String chargeback =
                    api.event("chargeback", "transactionId", second).path("id").asText();
            JsonNode neighbours = api.pay("userId", fresh("bob"), "ip", ip, "merchantId", shop);
            String neighbour = neighbours.path("id").asText();
            assertThat(neighbours.toString()).contains(secret);
            resolve(id, "Spoke to " + secret);
            String delivery = hook.awaitLog("delivered", 2).get(0).path("id").asText();

            Map<String, Object> request = fields("field", "email", "value", secret + "+other@example.com");
            JsonNode preview = expect(200, subjects("preview", request, "admin"));
            assertThat(Stream.of("events", "comments", "profiles", "listEntries")
                            .map(name -> preview.path(name).asInt()))
                    .containsExactly(3, 1, 1, 1);
            assertThat(preview.path("sharedIdentifiers").findValuesAsText("field"))
                    .containsExactly("ip");
            JsonNode export = expect(200, subjects("export", request, "admin"));
            assertThat(export.path("events")
                            .valueStream()
                            .map(event -> event.at("/decision/id").asText()))
                    .containsExactly(chargeback, second, id);
            assertThat(export.at("/profiles/0/profile/name").asText()).isEqualTo(secret);
            assertThat(export.at("/events/2/activity/0/comment").asText()).contains(secret);
            assertThat(export.at("/listEntries/0/reason").asText()).contains(secret);
            assertThat(export.path("complete").asBoolean()).isTrue();

            request.put("lists", true);
            expect(403, subjects("erasure", request, "analyst"));
            assertThat(expect(200, subjects("erasure", request, "admin"))
                            .path("events")
                            .asInt())
                    .isEqualTo(3);

            for (String path : List.of(
                    "/v1/decisions?merchantId=" + shop,
                    "/v1/decisions/transaction/" + neighbour,
                    "/v1/alerts/transaction/" + id,
                    "/v1/alerts/export?merchantId=" + shop,
                    "/v1/lists/block/entries?field=cardId",
                    "/v1/audit")) {
                HttpReply reply = api.call(ALERT, "GET", path, null, "admin");
                assertThat(reply.status()).as(path).isEqualTo(200);
                assertThat(reply.body()).as(path).doesNotContain(secret);
            }
            assertThat(api.latest(neighbour).toString()).contains(second).doesNotContain(secret);
            assertThat(api.latest(second).path("label").asText()).isEqualTo("fraud");
            JsonNode retried = expect(200, api.post(first, 10_000));
            assertThat(retried.path("erased").asBoolean()).isTrue();
            assertThat(retried.toString()).doesNotContain(secret);
            int heard = hook.messages().size();
            expect(202, hook.call("POST", "/deliveries/" + delivery + "/redelivery", null));
            assertThat(hook.await(heard + 1).get(heard).body()).doesNotContain(secret);
        }
        JsonNode nextDoor = api.pay("ip", ip, "merchantId", shop);
        assertThat(nextDoor.toString()).doesNotContain(secret);
        assertThat(nextDoor.at("/features/frauds").asInt()).isEqualTo(2);
        JsonNode back = api.pay("userId", user);
        assertThat(back.at("/features/n").asInt()).isEqualTo(1);
        assertThat(back.path("profile")).isEmpty();
        assertThat(api.latest(back.path("id").asText()).at("/event/userId").asText())
                .isEqualTo(user);
    }

    @Test
    void aMerchantsAdminReachesOnlyItsOwnPartAndNobodyErasesACrowd() {
        api.profile(user, "name", "Ada");
        String own = api.pay("userId", user, "merchantId", shop).path("id").asText();
        String foreign =
                api.pay("userId", user, "merchantId", fresh("other")).path("id").asText();
        Map<String, Object> issue = fields("name", fresh("admin"), "role", "admin", "merchants", List.of(shop));
        Map<String, String> key = Map.of(
                "Authorization",
                "Bearer "
                        + expect(201, api.call(ALERT, "POST", "/v1/keys", issue, "admin"))
                                .path("key")
                                .asText());
        Map<String, Object> request = fields("field", "userId", "value", user);

        assertThat(expect(200, api.call(ALERT, "POST", "/v1/subjects/export", request, "admin", key))
                        .toString())
                .contains(own)
                .doesNotContain(foreign, "Ada");
        expect(200, api.call(ALERT, "POST", "/v1/subjects/erasure", request, "admin", key));

        assertThat(api.latest(own).path("erased").asBoolean()).isTrue();
        assertThat(api.latest(foreign).at("/event/userId").asText()).isEqualTo(user);
        JsonNode next = api.pay("userId", user);
        assertThat(next.at("/features/n").asInt()).isEqualTo(2);
        assertThat(next.at("/profile/name").asText()).isEqualTo("Ada");
        expect(422, subjects("erasure", fields("field", "merchantId", "value", shop), "admin"));
        expect(204, api.call(ALERT, "DELETE", "/v1/keys/" + issue.get("name"), null, "admin"));
    }

    /** The record is all that an instance leaves which is killed as it begins. */
    @Test
    void anErasureThatWasCutShortIsFinished() throws Exception {
        Instant longAgo = Instant.now().minusSeconds(60);
        String id = fresh("past");
        Map<String, Object> past = fields("type", "login", "id", id, "userId", user);
        List<Object> history = List.of(fields("time", longAgo.minusSeconds(1), "event", past));
        assertThat(api.call(INGEST, "POST", "/v1/history", history, "admin").isSuccess())
                .isTrue();
        String erasure = fresh("erasure");
        Map<String, Object> everybody = fields("limited", false, "merchants", List.of());
        Map<String, Object> begun = fields("kind", "subject-erasure-begun.v1", "id", erasure, "actor", "admin");
        begun.putAll(fields("reach", everybody, "until", longAgo, "counts", fields("events", 1)));
        begun.put("subject", fields("field", "userId", "identity", user, "where", fields("scope", everybody)));
        try (Producer<String, byte[]> producer = stack.kafka().producer(Map.of())) {
            producer.send(new ProducerRecord<>(Topic.CONTROL.topicName(), "subject/" + erasure, Json.bytes(begun)))
                    .get();
        }

        Await.until(
                "the erasure's line in the audit log",
                () -> api.call(ALERT, "GET", "/v1/audit?area=subjects", null, "admin")
                        .body()
                        .contains(erasure));
        String around = "/v1/export?from=" + longAgo.minusMillis(1_001) + "&until=" + longAgo.minusMillis(999);
        assertThat(expect(200, api.call(ALERT, "GET", around, null, "admin")).toString())
                .contains(id)
                .doesNotContain(user);
    }

    private Map<String, Object> hers(String email) {
        Map<String, Object> fields = fields("userId", user, "email", email, "cardId", secret + "_card", "ip", ip);
        fields.putAll(fields("merchantId", shop, "attributes", fields("street", secret)));
        return fields;
    }

    private JsonNode pay(Map<String, Object> fields) {
        return api.pay(fields.entrySet().stream()
                .flatMap(field -> Stream.of(field.getKey(), field.getValue()))
                .toArray());
    }

    private void resolve(String id, String comment) {
        String path = "/v1/alerts/transaction/" + id + "/resolution";
        expect(200, api.call(ALERT, "POST", path, fields("status", "fraud", "comment", comment), "analyst"));
    }

    private HttpReply subjects(String call, Map<String, Object> request, String role) {
        return api.call(ALERT, "POST", "/v1/subjects/" + call, request, role);
    }
}
