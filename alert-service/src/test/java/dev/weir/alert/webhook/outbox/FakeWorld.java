package dev.weir.alert.webhook.outbox;

import dev.weir.alert.webhook.Samples;
import dev.weir.alert.webhook.endpoint.Endpoint;
import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.alert.webhook.endpoint.Sealer;
import dev.weir.alert.webhook.endpoint.Subscription;
import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.format.Notice;
import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.PostOutcome;
import dev.weir.alert.webhook.net.Transport;
import dev.weir.alert.webhook.outbox.NewsLog.News;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.decision.Decision;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.LongStream;

/** All that a sender and its intake touch, in memory: the log, the outbox, the receivers and the clock. */
final class FakeWorld implements Transport {
    static final String FIRST = "wh_1";

    private static final Sealer SEALER = new Sealer("key");
    private static final Lane LANE = new Lane(Topic.DECISIONS, 0);
    private static final int BATCH = 500;

    final List<Post> posts = new ArrayList<>();
    final List<Instant> postTimes = new ArrayList<>();
    final Random random;
    final FakeOutbox outbox;
    Instant now = Samples.TIME;
    Function<Post, PostOutcome> receiver = post -> status(200);

    /** The log has lost the records before this offset. */
    long logStart;

    int recordsParsed;

    private final List<News> log = new ArrayList<>();
    private final Map<String, Decision> decisions = new HashMap<>();

    /** An instance that holds the lease. It knows only what was written. */
    final class Instance {
        final Sender sender = new Sender(
                outbox,
                new Letters(FakeWorld.this::decision, SEALER),
                FakeWorld.this,
                new Backoff(random),
                () -> now,
                outcome -> {});

        private final Intake intake = sender.intake(Reader::new);

        Instance() throws InterruptedException {
            sender.round(Duration.ZERO);
        }

        void steps(int count) throws InterruptedException {
            for (int i = 0; i < count; i++) {
                intake.step();
                if (!sender.round(Duration.ZERO)) {
                    throw new AssertionError("the sender has stopped");
                }
            }
        }
    }

    /** It has one endpoint, which is the installation's. */
    FakeWorld(Format format, long seed) {
        random = new Random(seed);
        outbox = new FakeOutbox(random);
        register(FIRST, null, format);
    }

    static PostOutcome status(int status) {
        return new PostOutcome.Replied(status, null, "");
    }

    /** Its id is its URL's path. */
    void register(String id, String merchantId, Format format) {
        Subscription usual = Subscription.DEFAULT;
        EndpointChange.Registered registered = new EndpointChange.Registered(
                id,
                "admin",
                merchantId,
                format,
                "https://shop.example",
                null,
                new Subscription(usual.verdicts(), usual.events(), List.of(Notice.Type.values())),
                SEALER.seal(id, "https://shop.example/" + id),
                SEALER.seal(id, "whsec_a2V5"),
                Map.of(0, (long) log.size()),
                null,
                null);
        outbox.put(new Endpoint(registered, now, null, null, null));
    }

    int logSize() {
        return log.size();
    }

    void flag(int count) {
        flag(count, null);
    }

    void flag(int count, String merchantId) {
        for (int i = 0; i < count; i++) {
            decide(Samples.flagged("tx_" + log.size(), merchantId));
        }
    }

    void decide(DeciderOutput.Decided decided) {
        long offset = log.size();
        decisions.put(decided.decision().id(), decided.decision());
        log.add(new News(
                decided.decision().event().merchantId(),
                wish -> wish.wants(decided),
                id -> Delivery.decided(id, decided, 0, offset, now, now)));
    }

    void resolve(String eventId, AlertStatus status) {
        Decision decision = decisions.get(eventId);
        Notice.Resolved resolved = new Notice.Resolved(decision.time(), status, status.label());
        Delivery.Subject subject =
                new Delivery.Subject(decision.type(), eventId, 1, decision.verdict(), null, 0, log.size(), resolved);
        log.add(new News(
                decision.event().merchantId(), wish -> true, id -> Delivery.resolved(id, subject, Samples.TIME, now)));
    }

    void brake(Notice.Braked braked) {
        long offset = log.size();
        log.add(new News(
                braked.merchantId(),
                Subscription::hearsOfBrakes,
                id -> Delivery.ofBrake(id, braked, offset, Samples.TIME, now)));
    }

    /** As when Kafka has lost a record, and has given its offset to another. */
    void replace(String eventId, DeciderOutput.Decided other) {
        decisions.put(eventId, other.decision());
    }

    void forgetDecisions() {
        decisions.clear();
    }

    List<Post> postsTo(String endpointId) {
        return posts.stream()
                .filter(post -> post.url().path().equals("/" + endpointId))
                .toList();
    }

    /** A receiver that gives null never answers. */
    @Override
    public CompletableFuture<PostOutcome> send(Post post) {
        posts.add(post);
        postTimes.add(now);
        PostOutcome answer = receiver.apply(post);
        return answer == null ? new CompletableFuture<>() : CompletableFuture.completedFuture(answer);
    }

    @Override
    public void close() {}

    private Optional<Decision> decision(Delivery.Subject subject) {
        if (subject.id().equals("poison")) {
            throw new IllegalStateException("unreadable");
        }
        return Optional.ofNullable(decisions.get(subject.id()));
    }

    private final class Reader implements NewsLog {
        @Override
        public boolean concerns(Subscription subscription) {
            return true;
        }

        @Override
        public List<Lane> lanes() {
            return List.of(LANE);
        }

        @Override
        public List<Stretch> read(Map<Lane, Long> starts, Duration wait) {
            long from = starts.get(LANE);
            if (from < logStart) {
                return List.of(new Stretch(LANE, from, logStart, List.of()));
            }
            long until = Math.min(log.size(), from + BATCH);
            List<Entry> entries = LongStream.range(from, until)
                    .mapToObj(offset -> new Entry(offset, () -> {
                        recordsParsed++;
                        return List.of(log.get((int) offset));
                    }))
                    .toList();
            return entries.isEmpty() ? List.of() : List.of(new Stretch(LANE, from, until, entries));
        }

        @Override
        public void close() {}
    }
}
