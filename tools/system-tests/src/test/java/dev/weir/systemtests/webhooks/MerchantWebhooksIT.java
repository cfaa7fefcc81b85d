package dev.weir.systemtests.webhooks;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.client.HttpReply;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver.Message;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MerchantWebhooksIT {
    private static final String POLICY = """
            features: {seen: {fn: count, by: cardId, within: 1h}}
            rules: [{id: hold, when: features.seen > 0, then: review}]
            """;

    private final Api api = Stack.shared().api();
    private final String mine = fresh("shop");
    private final String other = fresh("shop");

    @Test
    void anEndpointGetsWhatItsMerchantsKeySeesAndItsAdminReachesNoOther() {
        api.policy(POLICY);
        String key = keyOfMine();
        try (Receiver hook =
                        new Receiver(api, "merchantId", mine, "types", List.of("decision.created", "alert.resolved"));
                Receiver theirs = new Receiver(api, "merchantId", other);
                Receiver installations = new Receiver(api, "verdicts", List.of("block"))) {
            String card = fresh("card");
            String foreign =
                    api.pay("merchantId", other, "cardId", card).path("id").asText();
            api.pay("cardId", card);
            String own = api.pay("merchantId", mine, "cardId", card).path("id").asText();
            JsonNode seen = expect(200, with(key, "GET", "/v1/decisions/transaction/" + own, null))
                    .path("decision");
            for (String id : List.of(foreign, own)) {
                expect(200, admin("POST", "/v1/alerts/transaction/" + id + "/resolution", fields("status", "fraud")));
            }
            String delivery = hook.awaitLog("delivered", 2).get(0).path("id").asText();
            expect(
                    202,
                    with(key, "POST", "/v1/webhooks/" + hook.id() + "/deliveries/" + delivery + "/redelivery", null));

            assertThat(hook.await(3)).extracting(Message::eventId).containsOnly(own);
            assertThat(hook.messages())
                    .extracting(message -> message.json().path("data"))
                    .contains(seen);
            assertThat(hook.messages())
                    .allSatisfy(message -> assertThat(message.body()).doesNotContain("seen"));
            assertThat(theirs.await(1)).extracting(Message::eventId).containsExactly(foreign);

            assertThat(expect(200, with(key, "GET", "/v1/webhooks", null)).findValuesAsText("id"))
                    .containsExactly(hook.id());
            assertThat(expect(200, admin("GET", "/v1/webhooks?merchantId=" + other, null))
                            .findValuesAsText("id"))
                    .containsExactly(theirs.id());
            for (Receiver foreignHook : List.of(theirs, installations)) {
                Stream.of(
                                "GET ",
                                "DELETE ",
                                "GET /deliveries",
                                "POST /test",
                                "POST /rotation",
                                "POST /disable",
                                "POST /enable",
                                "DELETE /previous-secret")
                        .map(call -> call.split(" ", -1))
                        .forEach(call ->
                                expect(404, with(key, call[0], "/v1/webhooks/" + foreignHook.id() + call[1], null)));
            }
            expect(403, with(key, "POST", "/v1/webhooks", fields("url", hook.url())));
            expect(403, with(key, "POST", "/v1/webhooks", fields("url", hook.url(), "merchantId", other)));
        }
    }

    @Test
    void callsThatRaceRegisterOneEndpoint() {
        String key = keyOfMine();
        try (Receiver hook = new Receiver(api, "merchantId", other)) {
            Map<String, Object> request = fields("url", hook.url(), "merchantId", mine);
            List<HttpReply> replies = Stream.generate(
                            () -> CompletableFuture.supplyAsync(() -> with(key, "POST", "/v1/webhooks", request)))
                    .limit(3)
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();

            assertThat(replies).extracting(HttpReply::status).containsExactlyInAnyOrder(201, 409, 409);
            String id = replies.get(0).parsed().path("id").asText();
            assertThat(replies)
                    .extracting(reply -> reply.parsed().path("id").asText())
                    .containsOnly(id);
            assertThat(with(key, "DELETE", "/v1/webhooks/" + id, null).status()).isEqualTo(204);
        }
    }

    @Test
    void neitherAWaitingMessageNorARedeliveryGivesWhatWasErased() {
        api.policy(POLICY);
        String person = fresh("person");
        try (Receiver hook = new Receiver(api, "merchantId", mine);
                Receiver paused = new Receiver(api)) {
            expect(200, paused.call("POST", "/disable", null));
            api.pay(
                    "merchantId",
                    mine,
                    "userId",
                    person,
                    "cardId",
                    fresh("card"),
                    "attributes",
                    Map.of("street", person));
            String delivery = hook.awaitLog("delivered", 1).get(0).path("id").asText();
            assertThat(hook.messages().get(0).body()).contains(person);

            expect(200, admin("POST", "/v1/subjects/erasure", fields("field", "userId", "value", person)));
            expect(200, paused.call("POST", "/enable", null));
            expect(202, hook.call("POST", "/deliveries/" + delivery + "/redelivery", null));

            assertThat(List.of(hook.await(2).get(1), paused.await(1).get(0))).allSatisfy(message -> {
                assertThat(message.webhookId()).isEqualTo(delivery);
                assertThat(message.body()).doesNotContain(person);
            });
        }
    }

    @Test
    void aMerchantHearsOnceOfItsOwnBrakeAndNotOfTheInstallations() {
        String braking = "rules: [{id: %s, when: 'true', then: block, brake: {above: 20%%, within: 5m, atLeast: 10}}]";
        Object[] brakes = {"types", List.of("policy.braked")};
        try (Receiver all = new Receiver(api, brakes);
                Receiver hook = new Receiver(api, "merchantId", mine, brakes[0], brakes[1])) {
            long version = api.policy(braking.formatted("everybodys"));
            Await.until(
                    "the installation's brake",
                    () -> Api.fired(api.pay("merchantId", mine)).isEmpty());
            expect(
                    200,
                    api.call(
                            ALERT,
                            "PUT",
                            "/v1/merchants/" + mine + "/policy",
                            braking.formatted("own"),
                            "admin",
                            Map.of("Content-Type", "application/yaml")));
            Await.until(
                    "the merchant's brake",
                    () -> Api.fired(api.pay("merchantId", mine)).isEmpty());

            all.awaitLog("delivered", 2);
            hook.awaitLog("delivered", 1);
            assertThat(all.messages())
                    .extracting(message -> message.json().at("/data/rule").asText() + " "
                            + message.json().at("/data/policyVersion"))
                    .containsExactlyInAnyOrder("everybodys " + (version + 1), "own 2");
            assertThat(hook.messages()).singleElement().satisfies(message -> {
                assertThat(message.json().path("type").asText()).isEqualTo("policy.braked");
                assertThat(message.json().at("/data/merchantId").asText()).isEqualTo(mine);
            });
        }
    }

    private String keyOfMine() {
        return expect(201, admin("POST", "/v1/keys", fields("name", mine, "role", "admin", "merchants", List.of(mine))))
                .path("key")
                .asText();
    }

    private HttpReply admin(String method, String path, Object body) {
        return api.call(ALERT, method, path, body, "admin");
    }

    private HttpReply with(String key, String method, String path, Object body) {
        return api.call(ALERT, method, path, body, "admin", Map.of("Authorization", "Bearer " + key));
    }
}
