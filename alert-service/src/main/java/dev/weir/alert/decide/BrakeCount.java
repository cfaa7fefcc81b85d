package dev.weir.alert.decide;

import com.google.common.collect.Maps;
import dev.weir.kafka.LogGap;
import dev.weir.model.decision.Braked;
import dev.weir.model.decision.Decision;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.Topic;
import dev.weir.model.log.UnreadableRecordException;
import dev.weir.model.log.Wire;
import dev.weir.policy.PolicyId;
import dev.weir.policy.brake.Brakes;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;

/**
 * Counts the decisions of all deciders for the brakes, from Kafka. It stores nothing: a new count begins by reading
 * again what the brakes' windows hold. After an exception it is of no further use.
 */
final class BrakeCount {
    static final long MAX_READ_AGAIN = 1_000_000;

    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final Consumer<String, byte[]> consumer;
    private final PolicySource policies;
    private final Brakes brakes = new Brakes();
    private final List<TopicPartition> partitions;

    /** Where each partition ended at the start, until it has been read that far. */
    private final Map<TopicPartition, Long> unreachedEnds;

    /**
     * These are older than their windows, and may not trip until all has been read again. The first few decisions, or one
     * partition's, may be a burst that the whole window would dilute.
     */
    private final Set<PolicyId> partlySeen = new HashSet<>();

    BrakeCount(
            Consumer<String, byte[]> consumer,
            PolicySource policies,
            Collection<LivePolicies.Guarded> guarded,
            long nowMillis) {
        this.consumer = consumer;
        this.policies = policies;
        this.partitions = partitionsNow();
        this.unreachedEnds = new HashMap<>(consumer.endOffsets(partitions, TIMEOUT));
        long fromMillis = guarded.stream()
                .mapToLong(live -> Math.max(
                        live.since().toEpochMilli(), nowMillis - live.window().toMillis()))
                .min()
                .orElse(nowMillis);
        boolean cutShort = seek(fromMillis);
        for (LivePolicies.Guarded live : guarded) {
            brakes.watch(live.id(), live.policy());
            if (cutShort
                    || live.since().toEpochMilli() < nowMillis - live.window().toMillis()) {
                partlySeen.add(live.id());
            }
        }
    }

    /** False once the topic has gained partitions. */
    boolean readsAllPartitions() {
        return partitionsNow().size() == partitions.size();
    }

    /** Reads on, and returns the brakes that have tripped, by the version that they are in. */
    Map<PolicyId, List<Braked>> step() {
        Map<PolicyId, List<Braked>> trips = new HashMap<>();
        // The ledger's follower of this topic reports its gaps and its unreadable records.
        for (ConsumerRecord<String, byte[]> record : LogGap.poll(consumer, POLL, gap -> {})) {
            try {
                if (Wire.read(record.value(), DeciderOutput.class) instanceof DeciderOutput.Decided decided) {
                    Decision decision = decided.decision();
                    count(PolicyId.ofInstallation(decision.policyVersion()), decision, trips);
                    PolicyId merchants = PolicyId.ofMerchant(decision);
                    if (merchants != null) {
                        count(merchants, decision, trips);
                    }
                }
            } catch (UnreadableRecordException e) {
                // It is no decision, so there is nothing to count.
            }
        }
        unreachedEnds.entrySet().removeIf(end -> consumer.position(end.getKey(), TIMEOUT) >= end.getValue());
        if (unreachedEnds.isEmpty()) {
            partlySeen.clear();
        }
        return trips;
    }

    private void count(PolicyId id, Decision decision, Map<PolicyId, List<Braked>> trips) {
        if (!brakes.knows(id)) {
            brakes.watch(
                    id,
                    policies.find(id)
                            .orElseThrow(() -> new IllegalStateException("policy " + id + " is not read yet")));
        }
        if (partlySeen.contains(id)) {
            brakes.recall(id, decision);
            return;
        }
        List<Braked> tripped = brakes.count(id, decision);
        if (!tripped.isEmpty()) {
            trips.put(id, tripped);
        }
    }

    /** Returns whether there was more to read again than the limit allows. */
    private boolean seek(long fromMillis) {
        consumer.assign(partitions);
        Map<TopicPartition, OffsetAndTimestamp> firsts =
                consumer.offsetsForTimes(Maps.toMap(partitions, partition -> Math.max(0, fromMillis)), TIMEOUT);
        boolean cutShort = false;
        for (Map.Entry<TopicPartition, Long> end : unreachedEnds.entrySet()) {
            OffsetAndTimestamp first = firsts.get(end.getKey());
            long wanted = first == null ? end.getValue() : first.offset();
            long allowed = end.getValue() - MAX_READ_AGAIN / partitions.size();
            consumer.seek(end.getKey(), Math.max(wanted, allowed));
            cutShort |= wanted < allowed;
        }
        return cutShort;
    }

    private List<TopicPartition> partitionsNow() {
        return consumer.partitionsFor(Topic.DECISIONS.topicName(), TIMEOUT).stream()
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList();
    }
}
