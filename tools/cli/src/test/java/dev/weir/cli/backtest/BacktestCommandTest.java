package dev.weir.cli.backtest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.cli.Weir;
import dev.weir.model.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BacktestCommandTest {
    private static final String CARD = "4111111111111111";
    private static final String POLICY = """
            lists: [block]
            features:
              n: {fn: count, by: userId, within: 1h}
            thresholds: {review: 40}
            rules:
              - {id: blocked, when: lists.block, then: block}
              - {id: busy, when: features.n >= 2, score: 40}
              - {id: risky, when: fingerprint.riskScore > 50, then: review}
              - {id: abroad, when: event.country != profile.country, score: 10, shadow: true}
            """;

    /** It means something else by the same feature name. */
    private static final String OTHER_POLICY = """
            features:
              n: {fn: count, by: userId, within: 1s}
            rules:
              - {id: busy, when: features.n >= 2, then: review}
            """;

    private static final String LABEL_POLICY = """
            lists: [drops]
            features:
              frauds: {fn: count, label: fraud, by: entities.shipTo, within: 150d}
              at_drop: {fn: listed, list: drops, field: entities.shipTo}
              by_phone: {fn: count, by: entities.phone, within: 1d}
              twice: {expr: features.by_phone * 2}
            models:
              risk: {file: risk.json}
            rules:
              - {id: again, when: features.frauds > 0, then: review, score: 1}
              - {id: drop, when: features.at_drop && lists.drops, then: review, shadow: true}
              - {id: phones, when: features.twice > 9, then: review}
            """;

    /** One tree, which scores high after any fraud. */
    private static final String MODEL = """
            {"learner": {"feature_names": ["features.frauds"], "objective": {"name": "binary:logistic"},
              "learner_model_param": {"base_score": "0.5"},
              "gradient_booster": {"name": "gbtree", "model": {"trees": [
                {"left_children": [1, -1, -1], "right_children": [2, -1, -1], "split_indices": [0, 0, 0],
                 "split_conditions": [0.5, -1, 1], "default_left": [1, 0, 0], "sum_hessian": [2, 1, 1]}]}}}}
            """;

    /** Newest first. Line 3 is a retry of line 6, and line 2 reuses its id. */
    private static final String PAYMENTS = """
            id,time,amount,currency,userId,deviceId,cardId,label
            p2,2024-01-01 10:09,99,USD,ann,,,no
            p2,2024-01-01 10:08,20,USD,ann,,,yes
            <b>p4</b>,2024-01-01 10:03,400,JPY,ann,,,
            p3,2024-01-01 10:02,30,USD,ann,,,no
            p2,2024-01-01 10:01,20,USD,ann,,,yes
            p1,2024-01-01 10:00,10,USD,ann,,,yes
            p5,2024-01-01 09:00,50,USD,bob,,4111 1111 1111 1111,yes
            p6,2024-01-01 08:00,60,USD,cy,phone,,no
            """;

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("policy.yaml"), POLICY);
        Files.writeString(folder.resolve("other.yaml"), OTHER_POLICY);
        Files.writeString(folder.resolve("<i>payments.csv"), PAYMENTS);
        Files.writeString(folder.resolve("cards.txt"), "# stolen\n" + CARD + "\n");
        Files.writeString(folder.resolve("devices.jsonl"), """
                {"type": "fingerprint", "time": "2024-01-01T08:00:03Z", "deviceId": "phone", "riskScore": 90}
                """);
    }

    @Test
    void scoresThePolicyAndWritesLastRevisionsAndAReport() throws IOException {
        int exit = backtest(
                path("devices.jsonl"),
                "--list=block:cardId=" + path("cards.txt"),
                "--compare=" + path("other.yaml"),
                "--out=" + path("out.jsonl"),
                "--report=" + path("report.html"),
                "--json");

        assertThat(exit).as(err.toString()).isZero();
        JsonNode result = json(out.toString());
        assertThat(Stream.of("events", "rejected", "retries", "conflicts")
                        .map(name -> result.path(name).asInt()))
                .containsExactly(6, 0, 1, 1);
        assertThat(result.path("verdicts")).isEqualTo(json("{\"allow\": 1, \"review\": 4, \"block\": 1}"));
        JsonNode busy = result.at("/rules/busy");
        assertThat(Stream.of("hits", "truePositives", "falsePositives", "unlabelled")
                        .map(name -> busy.path(name).asInt()))
                .containsExactly(3, 1, 1, 1);
        assertThat(busy.path("precision").asDouble()).isEqualTo(0.5);
        assertThat(busy.path("recall").asDouble()).isEqualTo(1.0 / 3);
        assertThat(busy.path("money")).isEqualTo(json("""
                {"JPY": {"fraud": 0, "legitimate": 0, "unlabelled": 400},
                 "USD": {"fraud": 20.00, "legitimate": 30.00, "unlabelled": 0.00}}"""));
        assertThat(result.at("/rules/risky/skipped").asInt()).isEqualTo(5);
        assertThat(result.at("/compare/changed").asInt()).isEqualTo(5);
        assertThat(err.toString())
                .contains("no profiles, needed by rule abroad", "payments.csv line 2", "payments.csv line 3")
                .doesNotContain("no fingerprints");

        String decisions = Files.readString(folder.resolve("out.jsonl"));
        List<JsonNode> lines = decisions.lines().map(BacktestCommandTest::json).toList();
        assertThat(lines)
                .extracting(line -> line.path("id").asText() + " " + line.path("revision"))
                .containsExactly("p6 2", "p5 1", "p1 1", "p2 1", "p3 1", "<b>p4</b> 1");
        assertThat(lines.get(5).path("features")).isEqualTo(json("{\"n\": 4}"));
        String report = Files.readString(folder.resolve("report.html"));
        assertThat(report)
                .contains("Verdicts over time", "Score by label", "Precision and recall by threshold", "Rule overlap")
                .contains("&lt;b&gt;p4", "&lt;i&gt;payments.csv")
                .doesNotContain("<b>p4", "<i>payments", "<script", "http:", "https:", "NaN");
        assertThat(decisions + report + out + err).doesNotContain(CARD, "4111 1111");
    }

    @Test
    void printsTablesAndWarnsOfWhatTheFilesLack() {
        assertThat(backtest()).as(err.toString()).isZero();

        assertThat(out.toString())
                .startsWith("6 events: 3 fraud, 2 legitimate, 1 unlabelled. Not counted: 0 bad rows, 2 repeated ids.")
                .containsPattern("busy +3 +1 +1 +1 +33.3% to 66.7% +33.3%")
                .containsPattern("policy: review or block +USD +20.00 +30.00 +0.00");
        assertThat(err.toString()).contains("no fingerprints, needed by rule risky", "no entries for the list block");
    }

    @Test
    void badInputLeavesEveryFileAsItWas() throws IOException {
        Files.writeString(folder.resolve("bad.jsonl"), "{\"id\": \"x\"}\n");
        Files.writeString(folder.resolve("out.jsonl"), "earlier");

        assertThat(backtest(path("bad.jsonl"), "--out=" + path("out.jsonl"))).isEqualTo(2);
        assertThat(backtest("--report=" + path("policy.yaml"))).isEqualTo(2);
        assertThat(backtest("--history=30m")).isEqualTo(2);

        assertThat(err.toString()).contains("bad.jsonl line 1: time is required", "would overwrite", "history must be");
        assertThat(folder.resolve("out.jsonl")).hasContent("earlier");
        assertThat(folder.resolve("policy.yaml")).hasContent(POLICY);
        assertThat(folder.toFile().list()).noneMatch(name -> name.endsWith(".part"));
    }

    @Test
    void outcomesWithDatesAloneAreRefusedOnlyByAWindowThatCountsThem() throws IOException {
        Files.writeString(folder.resolve("disputes.csv"), "type,id,time,transactionId\nchargeback,c,2024-01-01,p1\n");
        assertThat(backtest(path("disputes.csv"))).as(err.toString()).isZero();

        Files.writeString(folder.resolve("policy.yaml"), POLICY.replace("fn: count", "fn: count, of: chargeback"));
        assertThat(backtest(path("disputes.csv"))).isEqualTo(2);
        assertThat(err.toString()).contains("disputes.csv gives its times in whole days");
    }

    @Test
    void datesAloneAreRefusedUnderAWindowShorterThanADay() throws IOException {
        Files.writeString(folder.resolve("<i>payments.csv"), PAYMENTS.replaceAll(" \\d\\d:\\d\\d", ""));
        assertThat(backtest()).isEqualTo(2);
        assertThat(err.toString()).contains("in whole days, but the feature n", "--map time=Date+Time");

        Files.writeString(folder.resolve("policy.yaml"), POLICY.replace("1h", "1d"));
        assertThat(backtest()).as(err.toString()).isZero();
    }

    @Test
    void outcomesLabelTheirPaymentsAndFeaturesNeverSeeALabelEarly() throws IOException {
        Files.writeString(folder.resolve("policy.yaml"), LABEL_POLICY);
        Files.writeString(folder.resolve("risk.json"), MODEL);
        Files.writeString(folder.resolve("<i>payments.csv"), """
                type,id,time,amount,currency,entities.shipTo,transactionId
                chargeback,cb,2024-03-01 10:00,,,,charged
                chargeback,stray,2024-03-01 10:00,,,,nothing
                ,charged,2024-01-01 10:00,5,USD,flat,
                ,mature,2024-01-01 10:01,5,USD,flat,
                ,before,2024-03-01 09:59,5,USD,flat,
                ,after,2024-03-01 10:00,5,USD,flat,
                ,last,2024-03-09 10:00,5,USD,flat,
                """);
        Files.writeString(folder.resolve("labelled.csv"), """
                id,time,amount,currency,entities.shipTo,label
                empty,2024-01-01 10:00,5,USD,house,
                known,2024-03-02 10:00,5,USD,flat,fraud
                later,2024-03-08 10:00,5,USD,flat,fraud
                """);
        Files.writeString(folder.resolve("addresses.txt"), "house\n");

        assertThat(backtest(path("labelled.csv"))).isEqualTo(2);
        assertThat(err.toString()).contains("labelled.csv line 3 has a label", "--label-delay");
        int exit = backtest(
                path("labelled.csv"),
                "--label-delay=7d",
                "--list=drops:value=" + path("addresses.txt"),
                "--list=drops:entities.shipTo=" + path("addresses.txt"),
                "--out=" + path("out.jsonl"),
                "--report=" + path("report.html"),
                "--json");

        assertThat(exit).as(err.toString()).isZero();
        assertThat(Files.readAllLines(folder.resolve("out.jsonl")).stream().map(BacktestCommandTest::json))
                .filteredOn(line -> !line.has("linked"))
                .extracting(line -> Stream.of("/id", "/features/frauds", "/label", "/labelTime")
                        .map(path -> line.at(path).asText())
                        .collect(Collectors.joining(" "))
                        .strip())
                .containsExactly(
                        "charged 0 fraud 2024-03-01T10:00:00.000Z",
                        "empty 0",
                        "mature 0 legitimate 2024-03-01T10:01:00.000Z",
                        "before 0",
                        "after 1",
                        "known 1 fraud 2024-03-09T10:00:00.000Z",
                        "later 1 fraud 2024-03-15T10:00:00.000Z",
                        "last 2");
        JsonNode result = json(out.toString());
        assertThat(result.path("labels")).isEqualTo(json("{\"fraud\": 3, \"legitimate\": 1, \"unlabelled\": 4}"));
        assertThat(result.path("outcomes").asInt()).isEqualTo(2);
        assertThat(result.at("/rules/again/precisionRange")).isEqualTo(json("{\"low\": 0.5, \"high\": 1.0}"));
        assertThat(result.at("/rules/drop/hits").asInt()).isEqualTo(1);
        assertThat(result.at("/models/risk/auc").asDouble()).isEqualTo(2.5 / 3);
        assertThat(result.at("/models/risk/averagePrecision").asDouble()).isEqualTo(2.75 / 3);
        assertThat(result.path("warnings").toString())
                .contains("for 1 outcome", "no entities.phone, needed by rule phones")
                .doesNotContain("rule again", "rule drop");
        assertThat(folder.resolve("report.html")).content().contains("50.0% to 100.0%", "highest precision", "0.833");
    }

    @Test
    void aMerchantsPolicyIsScoredOnItsEventsAndItsBrakeTrips() throws IOException {
        Files.writeString(folder.resolve("policy.yaml"), """
                features: {n: {fn: count, by: cardId, within: 1h}}
                rules:
                  - {id: busy, when: features.n >= 2, then: block, brake: {above: 50%, within: 1h, atLeast: 3}}
                  - {id: step_up, when: 'true', actions: [request_3ds], rollout: {percent: 100}}
                """);
        Files.writeString(folder.resolve("other.yaml"), OTHER_POLICY.replace("userId", "cardId"));
        Files.writeString(folder.resolve("installation.yaml"), """
                features: {n: {fn: count, by: cardId, within: 1h}}
                rules: [{id: busy, when: features.n >= 6, then: review}]
                """);
        Files.writeString(folder.resolve("<i>payments.csv"), """
                id,time,amount,currency,cardId,merchantId,label
                o1,2024-01-01 10:00,1,USD,c,other,no
                p1,2024-01-01 10:01,1,USD,c,shop,no
                p2,2024-01-01 10:02,1,USD,c,shop,no
                p3,2024-01-01 10:03,1,USD,c,shop,yes
                p4,2024-01-01 10:04,1,USD,c,shop,no
                p5,2024-01-01 10:05,1,USD,c,shop,no
                """);

        assertThat(backtest("--merchant=nobody")).isEqualTo(2);
        assertThat(backtest("--installation-policy=" + path("installation.yaml")))
                .isEqualTo(2);
        assertThat(backtest(
                        "--merchant=shop",
                        "--installation-policy=" + path("installation.yaml"),
                        "--compare=" + path("other.yaml"),
                        "--report=" + path("report.html"),
                        "--json"))
                .as(err.toString())
                .isZero();

        JsonNode result = json(out.toString());
        assertThat(result.path("verdicts")).isEqualTo(json("{\"allow\": 2, \"review\": 1, \"block\": 2}"));
        assertThat(result.at("/rules/busy/hits").asInt()).isEqualTo(4);
        assertThat(result.at("/rules/busy/liveHits").asInt()).isEqualTo(2);
        assertThat(result.at("/actions/request_3ds/hits").asInt()).isEqualTo(5);
        assertThat(result.path("brakes")).hasSize(1);
        assertThat(result.at("/brakes/0/time").asText()).isEqualTo("2024-01-01T10:03:00.000Z");
        assertThat(result.at("/compare/changed").asInt()).isEqualTo(2);
        assertThat(folder.resolve("report.html"))
                .content()
                .contains("5 events of shop", "The brake of shop/busy would have tripped", "step_up (100%)")
                .doesNotContain("(trusts)");
    }

    private int backtest(String... more) {
        Stream<String> args = Stream.of("backtest", "--policy=" + path("policy.yaml"), path("<i>payments.csv"));
        return Weir.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.concat(args, Stream.of(more)).toArray(String[]::new));
    }

    private String path(String name) {
        return folder.resolve(name).toString();
    }

    private static JsonNode json(String text) {
        return Json.read(text.getBytes(UTF_8), JsonNode.class);
    }
}
