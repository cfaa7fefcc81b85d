package dev.weir.ingest.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.weir.index.decision.DecisionIndex.Lookup;
import dev.weir.index.decision.DecisionIndex.Pending;
import dev.weir.index.decision.StoredDecision;
import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.event.EventKey;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input.EventPosted;
import dev.weir.model.log.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The log and the index for one id. The test acknowledges writes and plays the job. */
final class FakeBackend implements EventBackend {
    final List<CompletableFuture<Long>> writes = new ArrayList<>();
    final Set<String> conflicts = new HashSet<>();
    StoredDecision latest;
    Pending marker;
    int redisCalls;
    boolean caughtUp = true;
    boolean redisDown;
    boolean jobBehind;

    /** Indexes the event's decision, without announcing it. */
    StoredDecision decide(EventPosted posted) {
        byte[] record =
                """
                {"kind": "decision.v1", "contentHash": "%s", "decision": {"type": "transaction", "id": "tx",
                 "time": "2027-01-04T09:30:00Z", "revision": 1, "verdict": "allow", "reasons": [], "shadow": [],
                 "skipped": [], "lists": [], "features": {}, "fingerprint": {"status": "missing"}, "event": %s}}
                """.formatted(posted.contentHash(), Json.text(posted.event())).getBytes(UTF_8);
        latest = StoredDecision.of(
                (Outcome.Decided) Json.read(record, Outcome.class), new ConsumerRecord<>("t", 0, 0, "k", record));
        marker = null;
        return latest;
    }

    @Override
    public CompletableFuture<Long> publish(EventPosted event) {
        CompletableFuture<Long> write = new CompletableFuture<>();
        writes.add(write);
        return write;
    }

    @Override
    public CompletableFuture<Lookup> lookUp(EventKey key) {
        return fromRedis(new Lookup(latest, marker, Set.copyOf(conflicts), caughtUp));
    }

    @Override
    public CompletableFuture<?> markPending(EventKey key, Pending pending) {
        if (latest == null && (marker == null || pending.timeMillis() < marker.timeMillis())) {
            marker = pending;
        }
        return fromRedis(true);
    }

    @Override
    public CompletableFuture<?> requireJobCurrent() {
        return jobBehind ? failedFuture(ProblemException.unavailable("job_behind", "behind")) : completedFuture(true);
    }

    private <T> CompletableFuture<T> fromRedis(T reply) {
        redisCalls++;
        return redisDown ? failedFuture(new IndexUnavailableException("down")) : completedFuture(reply);
    }
}
