package dev.weir.alert.webhook.outbox;

import static dev.weir.alert.webhook.Samples.json;
import static dev.weir.alert.webhook.outbox.FakeWorld.FIRST;
import static dev.weir.alert.webhook.outbox.FakeWorld.status;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.alert.webhook.Samples;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.Transport;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.json.Json;
import dev.weir.model.log.DeciderOutput;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManyEndpointsTest {
    private static final int MERCHANTS = 1_000;

    private FakeWorld world = new FakeWorld(Format.STANDARD, 1);

    @Test
    void aMerchantsEndpointHearsOnlyOfItsOwnAndSeesNothingOfTheInstallation() throws Exception {
        world.register("wh_a", "a", Format.STANDARD);
        world.register("wh_chat", "a", Format.SLACK);
        for (String merchantId : new String[] {"a", "b", null}) {
            ObjectNode decided = Json.MAPPER.valueToTree(Samples.flagged("of_" + merchantId, merchantId));
            decided.withObject("/decision/features").put("hidden", 7);
            decided.withObject("/decision/profile").put("hidden", 7);
            decided.withObject("/decision/reasons/0/values").put("features.hidden", 7);
            world.decide(Json.read(Json.bytes(decided), DeciderOutput.Decided.class));
            world.resolve("of_" + merchantId, AlertStatus.FRAUD);
            world.brake(new Notice.Braked("rule_" + merchantId, 2, merchantId, 50, 50, "20%", "5m"));
        }
        FakeWorld.Instance instance = world.new Instance();
        for (int i = 0; i < 4; i++) {
            instance.steps(2);
            world.now = world.now.plus(Pace.CHAT_GAP);
        }
        world.outbox.changeDeliveries("wh_a", delivery -> delivery.again("ann", world.now));
        instance.steps(2);

        assertThat(world.postsTo(FIRST))
                .hasSize(9)
                .filteredOn(post -> post.body().contains("hidden"))
                .hasSize(6);
        assertThat(world.postsTo("wh_a")).hasSize(6);
        assertThat(world.postsTo("wh_chat")).hasSize(3);
        assertThat(world.postsTo("wh_chat").get(0).body())
                .contains("the brake has put the rule rule_a of the merchant a");
        for (String id : List.of("wh_a", "wh_chat")) {
            assertThat(world.postsTo(id))
                    .allSatisfy(post -> assertThat(post.body())
                            .containsAnyOf("of_a", "rule_a")
                            .doesNotContain("hidden", "of_b", "of_null"));
        }
    }

    @Test
    void aDecisionThatHasTakenAnothersPlaceIsNotSentForIt() throws Exception {
        world.register("wh_a", "a", Format.STANDARD);
        world.flag(3, "a");
        world.replace("tx_0", Samples.flagged("other", "a"));
        world.replace("tx_1", Samples.flagged("tx_1", "b"));

        world.new Instance().steps(3);

        assertThat(world.postsTo("wh_a")).extracting(ManyEndpointsTest::eventId).containsExactly("tx_2");
        assertThat(world.postsTo(FIRST)).extracting(ManyEndpointsTest::eventId).doesNotContain("other");
    }

    @Test
    void aThousandEndpointsShareOneReadingOfTheLogAndAFewWrites() throws Exception {
        IntStream.range(0, MERCHANTS).forEach(i -> world.register("wh_m" + i, "m" + i, Format.STANDARD));
        world.outbox.setDisabled(FIRST, "not needed");
        IntStream.range(0, MERCHANTS).forEach(i -> world.flag(1, "m" + i));
        FakeWorld.Instance instance = world.new Instance();
        instance.steps(6);

        assertThat(world.posts)
                .hasSize(MERCHANTS)
                .allSatisfy(post -> assertThat(post.url().path())
                        .isEqualTo("/wh_"
                                + json(post.body()).at("/data/event/merchantId").asText()));
        assertThat(world.recordsParsed).isEqualTo(MERCHANTS);
        assertThat(world.outbox.writes).isLessThan(10);

        for (int second = 0; second < 60; second++) {
            world.flag(1, "without an endpoint");
            world.now = world.now.plusSeconds(1);
            instance.steps(1);
        }
        assertThat(world.outbox.bookmarksWritten).isBetween(MERCHANTS, 50 * 60);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void deadEndpointsDelayNoOther(boolean hanging) throws Exception {
        world.outbox.setDisabled(FIRST, "not needed");
        world.register("wh_well", "well", Format.STANDARD);
        world.receiver = post -> post.url().path().equals("/wh_well") ? status(200) : hanging ? null : status(500);
        IntStream.range(0, 200).forEach(i -> world.register("wh_m" + i, "m" + i, Format.STANDARD));
        world.flag(1, "well");
        IntStream.range(0, 200).forEach(i -> world.flag(20, "m" + i));
        FakeWorld.Instance instance = world.new Instance();
        instance.steps(20);
        int before = world.posts.size();

        world.now = world.now.plusSeconds(10);
        world.flag(Transport.MAX_IN_FLIGHT, "well");
        instance.steps(1);

        assertThat(world.postsTo("wh_well")).hasSize(1 + Transport.MAX_IN_FLIGHT);
        if (hanging) {
            assertThat(before).isEqualTo(1 + 200 + Allowance.MAX_FURTHER_REQUESTS / 2);
        } else {
            assertThat(world.posts.size() - before).isBetween(Standing.FAILING.requestsPerRound, 100);
        }
    }

    @Test
    void anEndpointThatIsFarBehindDelaysNeitherTheFrontNorOneJustBehindIt() throws Exception {
        world.register("wh_far", "far", Format.STANDARD);
        world.register("wh_near", "near", Format.STANDARD);
        world.register("wh_front", "front", Format.STANDARD);
        List.of(FIRST, "wh_far").forEach(id -> world.outbox.setDisabled(id, "for now"));
        FakeWorld.Instance instance = world.new Instance();
        world.flag(5_000, "other");
        world.flag(1, "far");
        instance.steps(12);
        world.outbox.setDisabled("wh_near", "for now");
        instance.steps(1);
        world.flag(1, "near");
        instance.steps(1);

        List.of("wh_far", "wh_near").forEach(id -> world.outbox.setDisabled(id, null));
        world.flag(1, "front");
        instance.steps(3);
        assertThat(world.posts).extracting(post -> post.url().path()).containsExactly("/wh_front", "/wh_near");

        instance.steps(12);
        int parsed = world.recordsParsed;
        world.flag(1, "far");
        instance.steps(2);
        assertThat(world.postsTo("wh_far")).hasSize(2);
        assertThat(world.recordsParsed).isEqualTo(parsed + 1);
    }

    @Test
    void anEndpointWhosePlaceHasExpiredGoesOnFromTheOldestRecord() throws Exception {
        world.flag(5);
        world.logStart = 3;
        world.new Instance().steps(3);

        assertThat(world.posts).extracting(ManyEndpointsTest::eventId).containsExactly("tx_3", "tx_4");
    }

    @Test
    void aMessageThatCannotBeMadeHoldsUpOnlyItsOwnEndpoint() throws Exception {
        world.register("wh_a", "a", Format.STANDARD);
        world.decide(Samples.flagged("poison", "b"));
        world.decide(Samples.flagged("fine", "a"));
        world.new Instance().steps(2);

        assertThat(world.postsTo("wh_a")).extracting(ManyEndpointsTest::eventId).containsExactly("fine");
        assertThat(world.postsTo(FIRST)).isEmpty();
    }

    /** Endpoints join late and are disabled for a while, writes land in part, and the instance dies at each failure. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void eachEndpointGetsExactlyWhatFollowsItsRegistration(long seed) throws Exception {
        world = new FakeWorld(Format.STANDARD, seed);
        Map<String, Set<String>> expected = new HashMap<>(Map.of(FIRST, new HashSet<>()));
        FakeWorld.Instance instance = world.new Instance();
        for (int round = 0; round < 260; round++) {
            boolean busy = round < 200;
            int merchant = world.random.nextInt(8);
            String id = "wh_m" + merchant;
            if (round % 10 == 0 && expected.putIfAbsent(id, new HashSet<>()) == null) {
                world.register(id, "m" + merchant, Format.STANDARD);
            } else if (busy) {
                expected.get(FIRST).add("tx_" + world.logSize());
                expected.getOrDefault(id, new HashSet<>()).add("tx_" + world.logSize());
                world.flag(1, "m" + merchant);
            }
            for (String known : expected.keySet()) {
                if (!busy || world.random.nextInt(10) == 0) {
                    world.outbox.setDisabled(known, busy && world.random.nextBoolean() ? "for now" : null);
                }
            }
            world.now = world.now.plusSeconds(3);
            world.outbox.writeFailureRate = busy ? 0.1 : 0;
            try {
                instance.steps(1);
            } catch (IllegalStateException outage) {
                world.outbox.writeFailureRate = 0;
                instance = world.new Instance();
            }
        }

        expected.forEach((id, events) -> assertThat(world.postsTo(id))
                .extracting(ManyEndpointsTest::eventId)
                .as(id)
                .hasSameElementsAs(events));
    }

    private static String eventId(Post post) {
        return json(post.body()).at("/data/id").asText();
    }
}
