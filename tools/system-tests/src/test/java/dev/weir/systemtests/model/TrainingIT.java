package dev.weir.systemtests.model;

import static dev.weir.cli.client.Service.INGEST;
import static dev.weir.systemtests.fixture.Api.expect;
import static dev.weir.systemtests.fixture.Api.fields;
import static dev.weir.systemtests.fixture.Api.fresh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.model.json.Json;
import dev.weir.systemtests.fixture.Api;
import dev.weir.systemtests.fixture.Await;
import dev.weir.systemtests.fixture.Cli;
import dev.weir.systemtests.fixture.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "weir.slow", matches = "true", disabledReason = "it runs with -Dweir.slow")
class TrainingIT {
    private final Path folder = Cli.scratch("training");

    /** One shop has an imported fraud, and all its live payments are charged back. The live policy has no feature. */
    @Test
    void aStacksPastGivesNewFeaturesWithEachLabelAtItsTime() throws IOException {
        Stack stack = Stack.shared();
        Api api = stack.api();
        api.policy(Api.NO_RULES);
        List<String> shops = List.of(fresh("bad"), fresh("good"));
        String user = fresh("user");
        String device = fresh("device");
        api.profile(user, "age", 30);
        api.fingerprint(device, 10);
        importFraud(api, shops.get(0));
        List<JsonNode> payments = IntStream.range(0, 60)
                .mapToObj(n -> api.pay(
                        "merchantId", shops.get(n % 2), "cardId", fresh("card"), "userId", user, "deviceId", device))
                .toList();
        IntStream.range(0, 30).forEach(n -> chargeBack(api, payments.get(2 * n)));
        Instant last = Instant.parse(payments.get(59).path("time").asText());
        Await.until("the payments are mature", () -> Instant.now().isAfter(last.plusSeconds(1)));
        Await.until(
                "the ledger has the last label",
                () -> api.latest(payments.get(58).path("id").asText()).has("label"));

        Cli.Result trained = stack.weir(
                        "model",
                        "train",
                        "--policy=" + policy(),
                        "--out=" + folder.resolve("risk.json"),
                        "--inputs=features.shop_frauds,features.card_frauds,fingerprint.riskScore,profile.age",
                        "--from=" + payments.get(0).path("time").asText(),
                        "--label-maturity=1s",
                        "--label-delay=10m",
                        "--json")
                .expect(0);

        assertThat(trained.err()).contains("from an import");
        assertThat(stack.weir("model", "train", "--policy=" + policy(), "--out=" + folder.resolve("early.json"))
                        .expect(2)
                        .err())
                .contains("would see the future", "--label-delay");
        JsonNode result = Json.read(trained.out().getBytes(UTF_8), JsonNode.class);
        assertThat(result.at("/fitted/fraud").asInt()).isEqualTo(30);
        assertThat(result.at("/fitted/legitimate").asInt()).isEqualTo(30);
        assertThat(result.at("/importance/features.shop_frauds").asDouble()).isEqualTo(1);
        assertThat(result.at("/judged/auc").asDouble()).isEqualTo(1);
    }

    @Test
    void withoutItsNativeLibraryItSaysWhatToInstall() throws IOException {
        Cli.Result refused = Cli.run(
                        Map.of("JDK_JAVA_OPTIONS", "-Dxgboostruntime.native.xgboost4j=/absent/libxgboost4j.so"),
                        "model",
                        "train",
                        "payments.csv",
                        "--policy=" + policy(),
                        "--out=" + folder.resolve("risk.json"))
                .expect(1);

        assertThat(refused.err()).contains("install libgomp1").doesNotContain("\tat ");
    }

    /** With no time for its label. */
    private static void importFraud(Api api, String shop) {
        Map<String, Object> event = fields("id", fresh("past"), "amount", 5, "currency", "EUR", "merchantId", shop);
        Object item = fields("time", Instant.now().minusSeconds(1800), "event", event, "label", "fraud");
        expect(200, api.call(INGEST, "POST", "/v1/history", List.of(item), "admin"));
    }

    private static void chargeBack(Api api, JsonNode payment) {
        api.event("chargeback", "transactionId", payment.path("id").asText());
    }

    private Path policy() throws IOException {
        return Files.writeString(folder.resolve("policy.yaml"), """
                features:
                  shop_frauds: {fn: count, label: fraud, by: merchantId, within: 1h}
                  card_frauds: {fn: count, label: fraud, by: cardId, within: 1h}
                """ + Api.NO_RULES);
    }
}
