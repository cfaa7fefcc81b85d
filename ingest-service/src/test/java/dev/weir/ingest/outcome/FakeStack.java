package dev.weir.ingest.outcome;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.weir.index.recent.RecentEvents.Lookup;
import dev.weir.index.recent.RecentEvents.Pending;
import dev.weir.index.recent.StoredDecision;
import dev.weir.ingest.answer.Answers;
import dev.weir.ingest.answer.EventBackend;
import dev.weir.ingest.answer.Waiters;
import dev.weir.ingest.ledger.Awaited;
import dev.weir.ingest.ledger.LedgerEntry;
import dev.weir.kit.http.ProblemException;
import dev.weir.ledger.LedgerUnavailableException;
import dev.weir.model.event.CardHasher;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.EventReader;
import dev.weir.model.event.NormalForms;
import dev.weir.model.event.Placeholders;
import dev.weir.model.input.JsonInput;
import dev.weir.model.json.Json;
import dev.weir.model.log.IdReport;
import dev.weir.model.log.Input;
import dev.weir.model.log.Input.EventPosted;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Redis, the ledger and a job that answers questions at once. Events wait until the test has them decided. */
final class FakeStack implements EventBackend {
    final Answers answers = new Answers(this, new Waiters(100));
    final SimpleMeterRegistry metrics = new SimpleMeterRegistry();
    final Payments payments = new Payments(this, answers, Placeholders.BUILT_IN, metrics);
    final Map<EventKey, Lookup> redis = new HashMap<>();
    final Map<EventKey, LedgerEntry> ledger = new HashMap<>();
    final Map<EventKey, LedgerEntry> importsOnTheirWay = new HashMap<>();
    final Map<EventKey, Long> knownToTheJob = new HashMap<>();
    final List<EventPosted> written = new ArrayList<>();
    int ledgerCalls;
    boolean ledgerDown;
    boolean jobBehind;

    private final Map<Duration, CompletableFuture<Boolean>> timers = new HashMap<>();

    static EventPosted event(String fields) {
        return EventPosted.of(new EventReader(new NormalForms(new CardHasher("key")))
                .read(JsonInput.parse(("{" + fields.replace('\'', '"') + "}").getBytes(UTF_8)), Event.TRANSACTION));
    }

    static StoredDecision decision(EventPosted posted, long timeMillis) {
        byte[] json = Json.bytes(Map.of("event", posted.event(), "time", Instant.ofEpochMilli(timeMillis)));
        return new StoredDecision(posted.event().key(), posted.contentHash(), json);
    }

    void inRedis(EventPosted posted, long timeMillis) {
        redis.put(posted.event().key(), new Lookup(decision(posted, timeMillis), null));
    }

    void inTheLedger(EventPosted posted, long timeMillis) {
        ledger.put(posted.event().key(), new LedgerEntry(decision(posted, timeMillis), null));
    }

    void decide(EventPosted posted) {
        answers.decided(decision(posted, 900));
    }

    void pass(Duration time) {
        timers.remove(time).complete(true);
    }

    double unknownPayments() {
        return metrics.counter("weir.ingest.unknown.payments").count();
    }

    @Override
    public CompletableFuture<Long> publish(Input input) {
        if (input instanceof Input.IdAsked asked) {
            answers.reported(new IdReport(asked.key(), asked.token(), 900, knownToTheJob.get(asked.key()), false));
        } else {
            written.add((EventPosted) input);
        }
        return completedFuture(900L);
    }

    @Override
    public CompletableFuture<Lookup> lookUp(EventKey key) {
        return completedFuture(redis.getOrDefault(key, Lookup.NOTHING));
    }

    @Override
    public CompletableFuture<Lookup> markPending(EventKey key, Pending pending) {
        redis.putIfAbsent(key, new Lookup(null, pending));
        return lookUp(key);
    }

    @Override
    public boolean hearsTheJob() {
        return true;
    }

    @Override
    public CompletableFuture<?> requireJobCurrent() {
        return jobBehind ? failedFuture(ProblemException.unavailable("job_behind", "behind")) : completedFuture(true);
    }

    @Override
    public CompletableFuture<LedgerEntry> recorded(EventKey key, Awaited awaited) {
        ledgerCalls++;
        if (awaited == Awaited.IMPORTS) {
            ledger.putAll(importsOnTheirWay);
        }
        return ledgerDown
                ? failedFuture(new LedgerUnavailableException("down"))
                : completedFuture(ledger.getOrDefault(key, LedgerEntry.NOTHING));
    }

    /** A search does not wait for a ledger that is down. */
    @Override
    public CompletableFuture<?> after(Duration time) {
        return ledgerDown && time.equals(Payments.PATIENCE)
                ? completedFuture(true)
                : timers.computeIfAbsent(time, unused -> new CompletableFuture<>());
    }
}
