package dev.weir.systemtests.alert;

import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.json.Json;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.Topic;
import dev.weir.model.log.Wire;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Stack;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What analysts conclude, and what an earlier release knew, reaches features and the figures of rules. */
class LabelsIT {
    private final Stack stack = Stack.shared();
    private final Api api = stack.api();
    private final Analyst analyst = new Analyst(api);
    private final String card = fresh("card");

    @BeforeEach
    void countFrauds() {
        api.policy("""
                lists: [block]
                features:
                  frauds: {fn: count, label: fraud, by: cardId, within: 150d}
                rules:
                  - {id: blocked, when: lists.block, then: block}
                  - {id: large, when: event.amount >= 100, then: review}
                  - {id: trial, when: event.amount == 60, then: block, shadow: true}
                """);
    }

    @Test
    void anAllowedPaymentIsResolvedAndReopenedWithoutBecomingAnAlert() {
        String phone = fresh("phone");
        String id = pay("cardId", card, "entities", fields("phone", phone));

        analyst.post(
                resolution(id),
                fields("status", "fraud", "block", fields("fields", List.of("entities.phone"), "for", "1h")));

        assertThat(frauds()).isEqualTo(1);
        assertThat(analyst.all("/v1/decisions?label=fraud&entities.phone=" + phone, "/id"))
                .containsExactly(id);
        assertThat(analyst.get("/v1/entities?field=entities.phone&value=" + phone)
                        .path("fraud")
                        .asInt())
                .isEqualTo(1);
        assertThat(analyst.get("/v1/search?q=" + phone).at("/entities/0/field").asText())
                .isEqualTo("entities.phone");
        assertThat(Api.fired(api.pay("entities", fields("phone", phone)))).containsExactly("blocked");

        analyst.post(resolution(id), fields("status", "open"));

        assertThat(frauds()).isZero();
        assertThat(analyst.all("/v1/alerts?cardId=" + card, "/decision/id")).isEmpty();
    }

    @Test
    void ofRacingResolutionsOneWinsAndTheOthersLeaveNoTrace() {
        String id = pay("cardId", card, "amount", 100);

        List<CompletableFuture<Integer>> calls = Stream.of("fraud", "legitimate", "fraud", "legitimate")
                .map(status -> CompletableFuture.supplyAsync(
                        () -> analyst.send("POST", resolution(id), fields("status", status, "ifStatus", "open"))
                                .status(),
                        call -> new Thread(call).start()))
                .toList();

        assertThat(calls).map(CompletableFuture::join).containsExactlyInAnyOrder(200, 409, 409, 409);
        JsonNode alert = analyst.get("/v1/alerts/transaction/" + id);
        String status = alert.path("status").asText();
        assertThat(alert.path("activity")).hasSize(1);
        assertThat(alert.path("label").asText()).isEqualTo(status);
        assertThat(frauds()).isEqualTo(status.equals("fraud") ? 1 : 0);
        assertThat(analyst.all("/v1/audit?subject=" + new EventKey(Event.TRANSACTION, id).text(), "/summary"))
                .containsExactly(status);
        JsonNode refusal =
                expect(409, analyst.send("POST", resolution(id), fields("status", "open", "ifStatus", "open")));
        assertThat(refusal.path("detail").asText()).contains("is " + status + " since analyst changed that at");
    }

    @Test
    void anEarlierReleasesChargebackBecomesALabel() throws Exception {
        String id = pay("cardId", card);
        ObjectNode json = (ObjectNode) api.event("login");
        String chargeback = fresh("chargeback");
        json.put("type", "chargeback").put("id", chargeback);
        json.withObject("/event")
                .put("type", "chargeback")
                .put("id", chargeback)
                .put("transactionId", id);
        Decision unlinked = Json.read(Json.bytes(json), Decision.class);

        try (KafkaProducer<String, byte[]> producer = stack.kafka().producer(Map.of())) {
            byte[] record = Wire.write(
                    new DeciderOutput.Decided(unlinked, unlinked.event().contentHash(), null, 0));
            producer.send(new ProducerRecord<>(
                            Topic.DECISIONS.topicName(), unlinked.key().text(), record))
                    .get();
        }

        Await.until("the label to reach the card", () -> frauds() == 1);
        assertThat(Analyst.texts(analyst.get("/v1/decisions/transaction/" + id).path("outcomes"), "/id"))
                .containsExactly(chargeback);
    }

    @Test
    void aRulesPrecisionIsARangeWhileHitsAreUnlabelled() {
        String shop = fresh("shop");
        List<String> hits = IntStream.range(0, 4)
                .mapToObj(n -> pay("merchantId", shop, "amount", 60))
                .toList();
        analyst.post(resolution(hits.get(0)), fields("status", "fraud"));
        analyst.post(resolution(hits.get(1)), fields("status", "legitimate"));
        analyst.post(resolution(pay("merchantId", shop)), fields("status", "fraud"));

        assertThat(analyst.get("/v1/rules/performance?merchantId=" + shop)
                        .toString()
                        .replace('"', '\''))
                .isEqualTo(
                        "{'rules':{'trial':{'hits':4,'fraud':1,'legitimate':1,'unlabelled':2,"
                                + "'precision':{'low':0.25,'high':0.75},'recall':0.5,"
                                + "'money':{'USD':{'fraud':60.00,'legitimate':60.00,'unlabelled':120.00}},'shadowHits':4,'errors':0}},'fraud':2}");
    }

    private String pay(Object... fields) {
        return api.pay(fields).path("id").asText();
    }

    private int frauds() {
        return api.pay("cardId", card).at("/features/frauds").asInt(-1);
    }

    private static String resolution(String id) {
        return "/v1/alerts/transaction/" + id + "/resolution";
    }
}
