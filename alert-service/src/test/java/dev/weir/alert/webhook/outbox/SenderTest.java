package dev.weir.alert.webhook.outbox;

import static dev.weir.alert.webhook.Samples.flagged;
import static dev.weir.alert.webhook.Samples.json;
import static dev.weir.alert.webhook.outbox.Delivery.Status.DELIVERED;
import static dev.weir.alert.webhook.outbox.Delivery.Status.FAILED;
import static dev.weir.alert.webhook.outbox.Delivery.Status.PENDING;
import static dev.weir.alert.webhook.outbox.FakeWorld.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.PostOutcome;
import dev.weir.alert.webhook.net.Transport;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.json.Json;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SenderTest {
    private FakeWorld world = new FakeWorld(Format.STANDARD, 1);

    @Test
    void aRevisionIsSentOnceHoweverOftenItIsOnTheTopic() throws Exception {
        Stream.of(flagged("a"), flagged("a"), flagged("b")).forEach(world::decide);
        world.new Instance().steps(3);
        world.decide(flagged("a"));
        world.new Instance().steps(3);
        assertThat(world.posts).extracting(SenderTest::eventId).containsExactly("a", "b");
    }

    @Test
    void largeBodiesLeaveAFewAtATime() throws Exception {
        world.receiver = post -> null;
        for (int i = 0; i < Transport.MAX_IN_FLIGHT; i++) {
            ObjectNode decided = Json.MAPPER.valueToTree(flagged("tx_" + i));
            decided.withObject("/decision/features").put("large", "x".repeat(400_000));
            world.decide(Json.read(Json.bytes(decided), DeciderOutput.Decided.class));
        }
        world.new Instance().steps(3);
        assertThat(world.posts).hasSize(3);
    }

    @Test
    void retriesForThreeDaysAcrossRestartsWithTheSameIdAndBody() throws Exception {
        world.receiver = post -> status(500);
        world.flag(1);
        world.new Instance().steps(2);
        while (!world.outbox.with(PENDING).isEmpty()) {
            world.now = world.outbox.with(PENDING).get(0).dueAt();
            world.new Instance().steps(2);
        }
        Instant first = world.postTimes.get(0);
        assertThat(Duration.between(first, world.postTimes.get(1))).isBetween(seconds(3), seconds(5));
        assertThat(Duration.between(first, world.now)).isBetween(Duration.ofHours(72), Duration.ofHours(77));
        assertThat(world.posts).hasSizeBetween(22, 32);
        assertThat(world.posts.stream()
                        .map(post -> post.headers().get("webhook-id") + post.body())
                        .distinct())
                .hasSize(1);
        assertThat(world.posts)
                .extracting(post -> post.headers().get("webhook-signature"))
                .doesNotHaveDuplicates();
        assertThat(world.outbox.with(FAILED).get(0).attempts()).hasSize(Delivery.ATTEMPTS_KEPT);
    }

    @Test
    void retriesAreSpreadOut() throws Exception {
        world.receiver = post -> status(500);
        world.flag(10);
        world.new Instance().steps(3);
        assertThat(world.outbox.with(PENDING))
                .hasSize(10)
                .extracting(Delivery::dueAt)
                .doesNotHaveDuplicates();
    }

    @Test
    void retryAfterHoldsBackTheWholeEndpointEvenAcrossARestart() throws Exception {
        world.receiver = post -> world.posts.size() == 1 ? new PostOutcome.Replied(429, "120", "") : status(200);
        world.flag(1);
        world.new Instance().steps(2);
        world.flag(1);
        world.now = world.now.plusSeconds(119);
        world.new Instance().steps(3);
        assertThat(world.posts).hasSize(1);
        world.now = world.now.plusSeconds(1);
        world.new Instance().steps(3);
        assertThat(world.outbox.with(DELIVERED)).hasSize(2);
    }

    @Test
    void aLongRetryAfterHoldsBackOnlyItsOwnDeliveryForAllThatTime() throws Exception {
        world.receiver = post -> world.posts.size() == 1 ? new PostOutcome.Replied(503, "7200", "") : status(200);
        world.flag(1);
        world.new Instance().steps(2);
        Instant asked = world.now.plusSeconds(7200);
        world.flag(1);
        world.now = world.now.plus(Pace.LONGEST_PAUSE);
        world.new Instance().steps(3);
        assertThat(world.posts).extracting(SenderTest::eventId).containsExactly("tx_0", "tx_1");
        assertThat(world.outbox.with(PENDING)).extracting(Delivery::dueAt).containsExactly(asked);
    }

    @Test
    void goneDisablesAndLosesNothing() throws Exception {
        world.receiver = post -> status(410);
        world.flag(1);
        world.new Instance().steps(2);
        assertThat(world.outbox.endpoint(FakeWorld.FIRST).disabled().reason()).isEqualTo("HTTP 410");

        world.flag(1);
        world.outbox.setDisabled(FakeWorld.FIRST, null);
        world.receiver = post -> status(204);
        world.now = world.now.plusSeconds(10);
        world.new Instance().steps(3);
        assertThat(world.outbox.with(DELIVERED)).hasSize(2);
    }

    @Test
    void aHangingEndpointGetsABoundedNumberOfRequests() throws Exception {
        world.receiver = post -> null;
        world.flag(100);
        world.new Instance().steps(4);
        assertThat(world.posts)
                .hasSize(Transport.MAX_IN_FLIGHT)
                .extracting(SenderTest::eventId)
                .doesNotHaveDuplicates();
    }

    @Test
    void aFullOutboxLeavesTheRestInKafkaAndDrainsSoonAfterRecovery() throws Exception {
        world.receiver = post -> new PostOutcome.Replied(503, "5", "");
        world.flag(Outbox.MAX_PENDING + 100);
        FakeWorld.Instance instance = world.new Instance();
        instance.steps(23);
        assertThat(world.outbox.with(PENDING)).hasSize(Outbox.MAX_PENDING);

        for (int failures = 0; failures < 9; failures++) {
            world.outbox.changeDeliveries(
                    FakeWorld.FIRST,
                    delivery -> delivery.after(
                            Format.STANDARD.read(status(500), world.now),
                            world.now,
                            world.now,
                            new Backoff(world.random)));
        }
        world.receiver = post -> status(200);
        world.now = world.now.plus(Pace.PROBE_GAP);
        instance.steps(12);
        assertThat(world.posts).extracting(SenderTest::eventId).contains("tx_" + (Outbox.MAX_PENDING + 99));
    }

    @Test
    void aDecisionThatKafkaNoLongerHasFailsVisibly() throws Exception {
        world.flag(1);
        world.forgetDecisions();
        world.new Instance().steps(2);
        assertThat(world.outbox.with(FAILED).get(0).attempts().get(0).result()).contains("no longer holds");
    }

    @Test
    void aStormReachesAChatAsDigestsThatCountEveryDecision() throws Exception {
        world = new FakeWorld(Format.SLACK, 1);
        FakeWorld.Instance instance = world.new Instance();
        world.flag(1);
        for (int second = 0; second < 100; second++) {
            instance.steps(3);
            world.flag(second < 60 ? 10 : 0);
            world.now = world.now.plusSeconds(1);
        }
        assertThat(world.posts)
                .extracting(post -> json(post.body())
                        .path("text")
                        .asText()
                        .lines()
                        .findFirst()
                        .orElseThrow())
                .containsExactly(
                        "Weir: review for transaction tx_0, 19.99 USD",
                        "Weir: 40 decisions (40 review)",
                        "Weir: 300 decisions (300 review)",
                        "Weir: 260 decisions (260 review)");
        assertThat(world.outbox.with(DELIVERED)).hasSize(601);
    }

    @Test
    void eachResolutionOfAnEventIsAMessageOfItsOwn() throws Exception {
        world.flag(1);
        world.resolve("tx_0", AlertStatus.FRAUD);
        world.resolve("tx_0", AlertStatus.OPEN);
        world.resolve("tx_0", AlertStatus.FRAUD);
        world.new Instance().steps(3);
        world.new Instance().steps(3);
        assertThat(world.posts)
                .extracting(post -> post.headers().get("webhook-id"))
                .doesNotHaveDuplicates();
        assertThat(world.posts)
                .extracting(post -> json(post.body()))
                .extracting(body -> Stream.of("/type", "/data/verdict", "/data/resolution/status", "/data/label")
                        .map(path -> body.at(path).asText("-"))
                        .collect(Collectors.joining(" ")))
                .containsExactly(
                        "decision.created review - -",
                        "alert.resolved review fraud fraud",
                        "alert.reopened review open -",
                        "alert.resolved review fraud fraud");
    }

    @Test
    void aChatGetsResolutionsApartFromDecisions() throws Exception {
        world = new FakeWorld(Format.SLACK, 1);
        world.flag(2);
        world.resolve("tx_0", AlertStatus.FRAUD);
        world.resolve("tx_1", AlertStatus.OPEN);
        FakeWorld.Instance instance = world.new Instance();
        instance.steps(3);
        world.now = world.now.plus(Pace.CHAT_GAP);
        instance.steps(3);
        assertThat(world.posts).hasSize(2);
        assertThat(json(world.posts.get(1).body()).path("text").asText()).isEqualTo("""
                Weir: 2 resolutions (1 fraud, 1 open)
                - resolved as fraud: review for transaction tx_0, 19.99 USD, many_cards
                - reopened: review for transaction tx_1, 19.99 USD, many_cards""");
        assertThat(world.posts.get(0).body()).contains("Weir: 2 decisions (2 review)");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void noCrashLosesADelivery(long seed) throws Exception {
        world = new FakeWorld(Format.STANDARD, seed);
        Set<String> received = new HashSet<>();
        world.receiver = post -> {
            boolean accepted = world.random.nextInt(5) > 0;
            if (accepted) {
                received.add(eventId(post));
            }
            return status(accepted ? 200 : 500);
        };
        FakeWorld.Instance instance = world.new Instance();
        for (int round = 0; round < 400; round++) {
            world.outbox.writeFailureRate = round < 200 ? 0.2 : 0;
            world.flag(round < 200 ? world.random.nextInt(4) : 0);
            world.now = world.now.plusSeconds(round < 200 ? 3 : 600);
            try {
                instance.steps(1);
            } catch (IllegalStateException outage) {
                world.outbox.writeFailureRate = 0;
                instance = world.new Instance();
            }
        }
        assertThat(received).hasSize(world.logSize());
        assertThat(world.outbox.with(DELIVERED)).hasSize(world.logSize());
    }

    @Test
    void recordsOfTheFirstReleaseOpen() throws Exception {
        Delivery delivery = (Delivery) Wire.read("""
                {"kind":"webhook-delivery.v1","endpointId":"wh_1","id":"msg_1","type":"decision.revised",
                 "time":"2027-01-04T09:30:00.125Z","status":"pending","failures":1,
                 "subject":{"type":"login","id":"7","revision":2,"verdict":"block","previousVerdict":"allow",
                            "partition":1,"offset":9},
                 "queuedAt":"2027-01-04T09:30:00.130Z","dueAt":"2027-01-04T09:30:04.000Z",
                 "attempts":[{"time":"2027-01-04T09:30:00.200Z","durationMs":3,"result":"HTTP 500"}]}
                """.getBytes(UTF_8), OutboxRecord.class);
        assertThat(delivery.key()).isEqualTo("webhook-delivery/wh_1/msg_1");
        assertThat(delivery.subject().offset()).isEqualTo(9);
        assertThat(Wire.read("""
                {"kind":"webhook-bookmark.v1","endpointId":"wh_1","offsets":{"1":10},
                 "quietUntil":"1970-01-01T00:00:00.000Z"}
                """.getBytes(UTF_8), OutboxRecord.class))
                .isEqualTo(new Bookmark("wh_1", Map.of(1, 10L), null, null, Instant.EPOCH));
    }

    private static String eventId(Post post) {
        return json(post.body()).at("/data/id").asText();
    }

    private static Duration seconds(int count) {
        return Duration.ofSeconds(count);
    }
}
