package dev.weir.systemtests.webhooks;

import static dev.weir.cli.client.Service.ALERT;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import dev.weir.systemtests.webhooks.Receiver.Answer;
import dev.weir.systemtests.webhooks.Receiver.Message;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class WebhookIT {
    static final String POLICY = """
            rules:
              - {id: large, events: ["*"], when: event.amount > 5, then: review}
              - {id: risky, when: fingerprint.riskScore > 80, then: block}
            """;

    private final Api api = Stack.shared().api();

    @BeforeAll
    static void flagLargeAmounts() {
        Stack.shared().api().policy(POLICY);
    }

    @Test
    void anEndpointHearsOfExactlyTheWantedDecisionsMadeAfterItWasRegistered() {
        api.pay();
        try (Receiver hook = new Receiver(api, "events", List.of("transaction"))) {
            JsonNode flagged = api.pay("attributes", Map.of("note", "风控 🚨"));
            api.event("refund", "amount", 10, "currency", "USD");
            api.pay("amount", 1);
            String device = fresh("device");
            api.fingerprint(device, 10);
            String revised = api.pay("amount", 1, "deviceId", device).path("id").asText();
            api.fingerprint(device, 90);

            hook.awaitLog("delivered", 2);
            assertThat(hook.messages())
                    .extracting(
                            message -> message.json().path("type").asText(),
                            message -> message.json().path("data"))
                    .containsExactlyInAnyOrder(
                            tuple("decision.created", flagged), tuple("decision.revised", api.revision(revised, 2)));
        }
    }

    @Test
    void anEndpointThatAsksHearsOfEachLaterResolutionAndReopening() {
        String held = api.pay().path("id").asText();
        resolve(held, "fraud");
        try (Receiver plain = new Receiver(api, "verdicts", List.of("block"));
                Receiver hook = new Receiver(api, "types", List.of("alert.resolved", "alert.reopened"))) {
            String allowed = api.pay("amount", 1).path("id").asText();
            api.event("chargeback", "transactionId", allowed);
            resolve(held, "legitimate");
            resolve(allowed, "legitimate");
            resolve(allowed, "open");

            JsonNode last = hook.awaitLog("delivered", 3).get(0);
            assertThat(hook.messages())
                    .extracting(Message::json)
                    .extracting(body -> Stream.of(
                                    "/type", "/data/id", "/data/verdict", "/data/resolution/status", "/data/label")
                            .map(path -> body.at(path).asText())
                            .toList())
                    .containsExactlyInAnyOrder(
                            List.of("alert.resolved", held, "review", "legitimate", "legitimate"),
                            List.of("alert.resolved", allowed, "allow", "legitimate", "legitimate"),
                            List.of("alert.reopened", allowed, "allow", "open", "fraud"));
            resolve(api.pay().path("id").asText(), "fraud");
            hook.awaitLog("delivered", 4);
            expect(202, hook.call("POST", "/deliveries/" + last.path("id").asText() + "/redelivery", null));
            assertThat(hook.await(5).stream()
                            .map(one -> one.webhookId() + one.body())
                            .distinct())
                    .hasSize(4);
            assertThat(plain.messages()).isEmpty();
        }
    }

    private void resolve(String id, String status) {
        expect(
                200,
                api.call(
                        ALERT,
                        "POST",
                        "/v1/alerts/transaction/" + id + "/resolution",
                        fields("status", status),
                        "analyst"));
    }

    @Test
    void aFailureIsRetriedLoggedAndCanBeSentAgainWhileAnotherEndpointHangs() {
        try (Receiver hanging = new Receiver(api);
                Receiver hook = new Receiver(api)) {
            hanging.answer(message -> Answer.NEVER);
            hook.answer(message ->
                    hook.unverified().isEmpty() ? new Answer(307, Map.of("Location", "/moved"), "") : Answer.of(204));
            String id = api.pay().path("id").asText();

            JsonNode delivery = hook.awaitLog("delivered", 1).get(0);
            assertThat(delivery.at("/decision/id").asText()).isEqualTo(id);
            assertThat(delivery.findValuesAsText("result")).containsExactly("HTTP 204", "HTTP 307");
            assertThat(hanging.await(1).get(0).eventId()).isEqualTo(id);

            expect(202, hook.call("POST", "/deliveries/" + delivery.path("id").asText() + "/redelivery", null));
            assertThat(hook.await(3).stream()
                            .map(one -> one.uri() + one.webhookId() + one.body())
                            .distinct())
                    .hasSize(1);
            assertThat(api.call(ALERT, "GET", "/q/metrics", null, "admin").body())
                    .contains("weir_webhook_backlog", "weir_webhook_pending{endpoint=\"" + hanging.id())
                    .containsPattern("weir_webhook_attempts_total\\{outcome=\"retrying\",?} [1-9]");
        }
    }

    @Test
    void goneDisablesAnEndpointUntilItIsEnabled() {
        try (Receiver hook = new Receiver(api)) {
            hook.answer(message -> Answer.of(410));
            api.pay();
            Await.until(
                    "a disabled endpoint",
                    () -> hook.call("GET", "", null)
                            .parsed()
                            .path("disabledReason")
                            .asText()
                            .equals("HTTP 410"));
            expect(409, hook.call("POST", "/test", null));
            api.pay();

            hook.answer(message -> Answer.of(200));
            expect(200, hook.call("POST", "/enable", null));
            hook.awaitLog("delivered", 2);
            JsonNode first = expect(200, hook.call("GET", "/deliveries?limit=1", null));
            JsonNode second = expect(
                    200,
                    hook.call("GET", "/deliveries?after=" + first.path("next").asText(), null));
            assertThat(second.path("items")).hasSize(1).isNotEqualTo(first.path("items"));
            assertThat(second.hasNonNull("next")).isFalse();
        }
    }

    @Test
    void bothSecretsSignAfterARotationUnlessTheOldOneIsDropped() {
        try (Receiver hook = new Receiver(api)) {
            String second = expect(200, hook.call("POST", "/rotation", null))
                    .path("secret")
                    .asText();
            String id = expect(202, hook.call("POST", "/test", null)).path("id").asText();
            Message test = hook.await(1).get(0);
            assertThat(test.webhookId()).isEqualTo(id);
            assertThat(test.json().path("type").asText()).isEqualTo("webhook.test");
            assertThat(test.isSignedWith(second)).isTrue();

            String third = expect(200, hook.call("POST", "/rotation", fields("overlapSeconds", 0)))
                    .path("secret")
                    .asText();
            expect(202, hook.call("POST", "/test", null));
            hook.awaitLog("delivered", 2);
            assertThat(List.of(hook.secret(), second, third))
                    .filteredOn(hook.unverified().get(1)::isSignedWith)
                    .containsExactly(third);

            String fourth = expect(200, hook.call("POST", "/rotation", null))
                    .path("secret")
                    .asText();
            assertThat(expect(200, hook.call("GET", "", null)).has("previousSecretUntil"))
                    .isTrue();
            expect(204, hook.call("DELETE", "/previous-secret", null));
            assertThat(expect(200, hook.call("GET", "", null)).has("previousSecretUntil"))
                    .isFalse();
            expect(202, hook.call("POST", "/test", null));
            hook.awaitLog("delivered", 3);
            assertThat(List.of(third, fourth))
                    .filteredOn(hook.unverified().get(2)::isSignedWith)
                    .containsExactly(fourth);
        }
    }

    @Test
    void aChatErrorInsideA200IsAFailureAndItsTokenIsNeverShown() {
        try (Receiver chat = new Receiver(api, "format", "dingtalk", "secret", "SECdemo")) {
            chat.answer(message -> new Answer(200, Map.of(), "{\"errcode\":400102,\"errmsg\":\"" + chat.token + "\"}"));
            api.pay("id", "@all " + fresh("tx"));
            Await.until(
                    "a disabled bot", () -> chat.call("GET", "", null).body().contains("switched off"));

            Message message = chat.unverified().get(0);
            assertThat(message.uri()).contains("?timestamp=", "&sign=");
            assertThat(message.json().at("/text/content").asText()).startsWith("Weir: review for transaction ＠all");
            assertThat(api.call(ALERT, "GET", "/v1/webhooks", null, "admin").body() + chat.awaitLog("pending", 1))
                    .contains(chat.id())
                    .doesNotContain(chat.token, "SECdemo");
        }
    }

    @Test
    void wrongCallsAreRefusedByName() {

        try (Receiver hook = new Receiver(api)) {

            expect(422, hook.call("GET", "/deliveries?after=x", null));
            expect(422, hook.call("POST", "/rotation", fields("secret", "mine")));
            expect(404, hook.call("POST", "/deliveries/msg_0/redelivery", null));
            expect(404, hook.call("GET", "/deliveries/msg_%00", null));
            expect(404, hook.call("GET", "%00", null));
            expect(204, hook.call("DELETE", "", null));
            expect(404, hook.call("GET", "", null));
        }
    }
}
