package dev.weir.alert.decide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.alert.Samples;
import dev.weir.alert.reference.model.ParsedModels;
import dev.weir.alert.reference.policy.FakeReferenceTopic;
import dev.weir.alert.reference.policy.PolicyVersion;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.MerchantFacts;
import dev.weir.model.log.Topic;
import dev.weir.model.log.Wire;
import dev.weir.policy.Policy;
import dev.weir.policy.PolicyId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BrakeWatchTest {
    private static final String BRAKED = """
            rules:
              - id: large # ours
                when: event.amount > 50
                then: block
                brake: {above: 20%, within: 1m, atLeast: 10}
            """;

    @AutoClose
    private final FakeReferenceTopic reference = new FakeReferenceTopic();

    private final CompiledPolicies policies = new CompiledPolicies(reference.log(), new ParsedModels());
    private final List<DeciderOutput.Decided> decisions = new ArrayList<>();
    private final List<Input.PolicySubmitted> submitted = new ArrayList<>();
    private long nowMillis = 1_000;

    @Test
    void aRestartLosesNoCountAndTwoInstancesMakeOneVersion() {
        apply(BRAKED, null);
        pay(9, 99);
        new Instance().watch();
        assertThat(submitted).isEmpty();

        pay(1, 99);
        Instance one = new Instance();
        Instance other = new Instance();
        one.watch();
        other.watch();
        assertThat(submitted).hasSize(2);
        submitted.forEach(this::log);

        assertThat(live(null).version()).isEqualTo(2);
        assertThat(live(null).actor()).isEqualTo("weir");
        assertThat(live(null).comment())
                .isEqualTo("Braked: rule large fired on 10 of 10 events within 1m, which is above 20%");
        assertThat(live(null).text()).isEqualTo(BRAKED.replace("ours\n", "ours\n    shadow: true\n"));
        assertThat(one.watch()).as("nothing is left to watch").isFalse();
    }

    @Test
    void aBurstAtTheEdgeOfWhatIsReadAgainDoesNotTripAlone() {
        apply(BRAKED, null);
        pay(100, 1);
        nowMillis = 30_000;
        pay(10, 99);
        nowMillis = 50_000;
        pay(100, 1);
        nowMillis = 80_000;
        Instance restarted = new Instance();
        restarted.watch();
        pay(15, 99);
        restarted.watch();
        assertThat(submitted).as("25 of 125 are not above the share").isEmpty();

        pay(1, 99);
        restarted.watch();
        assertThat(submitted).hasSize(1);
    }

    @Test
    void aMerchantsLongWindowDoesNotMakeAnotherBrakeJudgeThePastAgain() {
        apply(BRAKED, null);
        apply(BRAKED.replace("> 50", "> 500").replace("1m", "7d"), "shop");
        // Each time, 3 of about 20 are large, and they all lie in one partition: first in one, and then in the other.
        for (int small : List.of(14, 15)) {
            pay(small, 1);
            for (int n = 0; n < 3; n++) {
                pay(1, 99);
                pay(1, 1);
            }
            nowMillis += 200_000;
        }
        Instance restarted = new Instance();
        restarted.watch();
        assertThat(submitted).isEmpty();

        pay(10, 99);
        restarted.watch();
        assertThat(submitted).hasSize(1);
    }

    @Test
    void aMerchantsTripOutlastsAFailureAndChangesOnlyItsPolicy() {
        apply(BRAKED.replace("> 50", "> 500"), null);
        Instance instance = new Instance();
        instance.watch();
        apply(BRAKED, "shop");
        pay(10, 99);

        instance.kafkaIsDown = true;
        assertThatThrownBy(instance::watch).isInstanceOf(KafkaException.class);
        instance.kafkaIsDown = false;
        instance.watch();
        submitted.forEach(this::log);

        assertThat(List.of(live(null).version(), live("shop").version())).containsExactly(1L, 2L);
    }

    @Test
    void onlyTheInstanceOnDutyReadsAndAnAnalystsChangeIsNotUndone() {
        apply(BRAKED, null);
        pay(10, 99);
        Instance instance = new Instance();
        instance.onDuty = false;
        assertThat(instance.watch()).isFalse();

        apply(BRAKED + "# raised\n", null);
        instance.onDuty = true;
        assertThat(instance.watch()).isTrue();
        assertThat(submitted).isEmpty();
    }

    private void apply(String text, String merchantId) {
        log(new Input.PolicySubmitted(text, Map.of(), null, "analyst", null, merchantId));
    }

    private void log(Input.PolicySubmitted policy) {
        reference.append(Wire.write(policy));
        assertThat(reference.log().awaitRead(reference.size(), Duration.ofSeconds(30)))
                .isTrue();
    }

    private PolicyVersion live(String merchantId) {
        return reference.log().live(merchantId).orElseThrow();
    }

    private void pay(int times, int amount) {
        PolicyId own = reference.log().live("shop").map(PolicyVersion::id).orElse(null);
        Policy merchants = own == null ? null : policies.find(own).orElseThrow();
        for (int n = 0; n < times; n++) {
            String fields = "'id': %d, 'amount': %d, 'currency': 'USD', 'merchantId': 'shop'"
                    .formatted(decisions.size(), amount);
            Facts facts = Samples.facts(
                            Samples.payment(fields), live(null).version(), Map.of(), FingerprintMatch.Status.MISSING)
                    .with(nowMillis, Map.of())
                    .with(own == null ? null : new MerchantFacts(own.version(), Map.of(), List.of(), false));
            decisions.add(policies.find(live(null).id()).orElseThrow().decide(facts, merchants));
        }
    }

    private final class Instance implements BrakeWatch.Host {
        private final BrakeWatch watch = new BrakeWatch(reference.log(), policies, this);
        private final DecisionsTopic consumer = new DecisionsTopic();
        boolean onDuty = true;
        boolean kafkaIsDown;

        /** One step reads, and the next submits. */
        boolean watch() {
            watch.step(consumer);
            return watch.step(consumer);
        }

        @Override
        public boolean isOnDuty() {
            return onDuty;
        }

        @Override
        public boolean isStopping() {
            return false;
        }

        @Override
        public long logTimeMillis() {
            return nowMillis;
        }

        @Override
        public void submit(Input.PolicySubmitted braked) {
            if (kafkaIsDown) {
                throw new KafkaException("down");
            }
            submitted.add(braked);
        }
    }

    /** The decisions, dealt out to two partitions, as if from two deciders. */
    private final class DecisionsTopic extends MockConsumer<String, byte[]> {
        private static final String NAME = Topic.DECISIONS.topicName();

        DecisionsTopic() {
            super("none");
            updatePartitions(
                    NAME,
                    List.of(
                            new PartitionInfo(NAME, 0, null, null, null),
                            new PartitionInfo(NAME, 1, null, null, null)));
        }

        @Override
        public synchronized ConsumerRecords<String, byte[]> poll(Duration wait) {
            for (TopicPartition partition : assignment()) {
                List<DeciderOutput.Decided> own = in(partition);
                for (int offset = (int) position(partition); offset < own.size(); offset++) {
                    addRecord(new ConsumerRecord<>(
                            NAME, partition.partition(), offset, "key", Wire.write(own.get(offset))));
                }
            }
            return super.poll(wait);
        }

        @Override
        public synchronized Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions) {
            Map<TopicPartition, Long> ends = new HashMap<>();
            partitions.forEach(
                    partition -> ends.put(partition, (long) in(partition).size()));
            return ends;
        }

        @Override
        public Map<TopicPartition, OffsetAndTimestamp> offsetsForTimes(Map<TopicPartition, Long> times, Duration wait) {
            Map<TopicPartition, OffsetAndTimestamp> firsts = new HashMap<>();
            times.forEach((partition, millis) -> {
                long earlier = in(partition).stream()
                        .filter(decided -> decided.decision().time().toEpochMilli() < millis)
                        .count();
                firsts.put(partition, earlier == in(partition).size() ? null : new OffsetAndTimestamp(earlier, millis));
            });
            return firsts;
        }

        private List<DeciderOutput.Decided> in(TopicPartition partition) {
            return IntStream.range(0, decisions.size())
                    .filter(n -> n % 2 == partition.partition())
                    .mapToObj(decisions::get)
                    .toList();
        }
    }
}
