package dev.weir.alert.review;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterators;
import dev.weir.alert.ledger.LedgerFollowers;
import dev.weir.alert.ledger.LedgerSpan;
import dev.weir.alert.log.ControlLog;
import dev.weir.alert.log.Pause;
import dev.weir.alert.log.TopicFacts;
import dev.weir.alert.request.Page;
import dev.weir.alert.request.Paging;
import dev.weir.alert.request.Portion;
import dev.weir.alert.role.ConsolePart;
import dev.weir.alert.startup.Installation;
import dev.weir.alert.subject.ErasingProjection;
import dev.weir.index.progress.JobProgress;
import dev.weir.kit.auth.Caller;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.publish.Appended;
import dev.weir.ledger.Database;
import dev.weir.ledger.LedgerUnavailableException;
import dev.weir.ledger.events.DecisionsProjection;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.Expiry;
import dev.weir.ledger.events.Horizon;
import dev.weir.ledger.follow.Follower;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.review.AlertAction;
import dev.weir.ledger.review.Reviews;
import dev.weir.model.event.CardHasher;
import dev.weir.model.input.InvalidInputException;
import dev.weir.model.log.Topic;
import dev.weir.model.merchant.MerchantScope;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What analysts look at: decisions, alerts, entities and statistics. Every method blocks. A read keeps to the scope of
 * the request's caller, and fails outside a request.
 */
@Named("ledger")
@Singleton
public final class EventLedger implements ConsolePart {
    /** Reads do not wait for a longer import, and say that they are partial instead. */
    private static final long AWAITED_IMPORTS = 2_000;

    private static final Duration JOB_PATIENCE = Duration.ofSeconds(3);

    private final Caller caller;
    private final HttpServerRequest request;
    private final Horizon horizon;
    private final JobProgress job;
    private final ControlLog control;
    private final TopicFacts topics;
    private final FirstWait firstWait;
    private final ReadingTurn turn;
    private final ReadingPace pace;
    private final Follower decisions;
    private final Follower actions;
    private final Follower imports;

    EventLedger(
            Caller caller,
            HttpServerRequest request,
            Database database,
            LedgerSpan span,
            Installation installation,
            CardHasher cards,
            JobProgress job,
            ControlLog control,
            TopicFacts topics,
            FirstWait firstWait,
            ReadingTurn turn,
            ReadingPace pace,
            LedgerFollowers followers) {
        this.caller = caller;
        this.request = request;
        this.horizon = span.horizon();
        this.job = job;
        this.control = control;
        this.topics = topics;
        this.firstWait = firstWait;
        this.turn = turn;
        this.pace = pace;
        this.decisions = followers.start(new DecisionsProjection(horizon, cards));
        this.actions = followers.start(new ErasingProjection(new ActionsProjection(horizon), horizon, cards));
        this.imports = followers.start(
                new ImportsProjection(horizon, cards, installation.placeholders(), this::awaitDecisionsUpTo));
        span.expireWith(end -> Expiry.step(database, end));
    }

    /**
     * The read sees every write that was answered before it, apart from older ones while {@link #isFilling}. A GET acts on
     * nothing that it reads, so it waits only once, and its later reads see the writes that were answered before its first.
     */
    public <T> T read(Function<EventQueries, T> read) {
        if (!HttpMethod.GET.equals(request.method())) {
            return readWithin(caller.scope(), read);
        }
        List<Follower> awaited = awaitedByReads();
        firstWait.run(awaited.stream().map(Follower::name).toList(), () -> await(awaited, pace::beforeCatchingUp));
        return readAfter(awaited, caller.scope(), read);
    }

    /** Also for Weir's own work, which has no caller. It always waits for the ledger, and at once. */
    public <T> T readWithin(MerchantScope scope, Function<EventQueries, T> read) {
        List<Follower> awaited = awaitedByReads();
        await(awaited);
        return readAfter(awaited, scope, read);
    }

    private List<Follower> awaitedByReads() {
        return isImporting() ? List.of(decisions, actions) : List.of(decisions, actions, imports);
    }

    private <T> T readAfter(List<Follower> awaited, MerchantScope scope, Function<EventQueries, T> read) {
        turn.take();
        return Follower.readAfter(awaited, sql -> {
            Breaks breaks = new Breaks(pace);
            sql.setSqlLogger(breaks);
            try (EventQueries events = new EventQueries(sql, horizon, scope, breaks::offerCore)) {
                return read.apply(events);
            }
        });
    }

    /** Ask before a read, as the filling may end during it. */
    public boolean isFilling() {
        return decisions.applied().isFilling() || isImporting();
    }

    private boolean isImporting() {
        return !imports.status().isWithin(AWAITED_IMPORTS);
    }

    /** For a reply's field "partial", which is left out unless it is true. */
    public @Nullable Boolean partial() {
        return isFilling() ? true : null;
    }

    /** A page of the events that match, newest first, which ends early if they are large. */
    public <T> Page<T> page(EventFilter filter, Paging paging, Function<EventQueries.Opened, T> item) {
        return page(UnaryOperator.identity(), filter, paging, item);
    }

    /** Likewise among a part of the caller's events. */
    public <T> Page<T> page(
            UnaryOperator<EventQueries> part,
            EventFilter filter,
            Paging paging,
            Function<EventQueries.Opened, T> item) {
        Boolean partial = partial();
        Place after = Cursors.place(paging.after());
        return read(events -> {
            EventQueries.Found found = part.apply(events).find(filter, after, paging.limit());
            Portion<T> portion = Portion.firstOf(Iterators.transform(events.open(found.events()), item::apply));
            boolean cut = portion.isCutFrom(found.events().size());
            return new Page<>(
                    portion.items(),
                    Cursors.of(
                            cut ? found.events().get(portion.items().size() - 1).place() : found.resumeBelow()),
                    partial);
        });
    }

    /** For what a read did not find. While the ledger fills, that proves nothing. */
    public RuntimeException missing(String message) {
        return isFilling()
                ? ProblemException.unavailable(
                        "ledger_filling", "it is not in the ledger so far, which is still being filled from Kafka")
                : ProblemException.notFound(message);
    }

    /** For what would be wrong on a part of the events. */
    public void requireFilled(String consequence) {
        if (isFilling()) {
            // A follower that is held up counts as filling too, and then this throws the real cause.
            await(List.of(decisions));
            throw ProblemException.unavailable(
                    "ledger_filling", "the ledger is still being filled from Kafka, so " + consequence);
        }
    }

    /** Refuses, by the name of a parameter, a period in which the ledger still has merchants' events but not their statistics. */
    public void requireStatistics(Instant from, @Nullable String merchantId, String parameter) {
        boolean gone = Math.max(from.toEpochMilli(), horizon.millis()) < horizon.merchantStatisticsMillis();
        if (gone && caller.scope().narrowedTo(merchantId).limited()) {
            throw new InvalidInputException(
                    parameter,
                    "must keep the period within the last %d days, for which a merchant's statistics are kept"
                            .formatted(Horizon.MERCHANT_STATISTICS.toDays()));
        }
    }

    /** For a read whose result is not on the heap, so that a slow download keeps no other reader waiting. */
    public void finishReading() {
        turn.giveBack();
    }

    /** Returns the broker's time, once the next read will see the action. Empty if its condition did not hold. */
    public Optional<Instant> write(AlertAction action) {
        Appended place = control.append(AlertAction.newKey(), action);
        actions.await(Topic.CONTROL, place.partition(), place.offset());
        boolean isVoid =
                action.condition() != null && !actions.read(sql -> new Reviews(sql).tookEffect(place.offset()));
        return isVoid ? Optional.empty() : Optional.of(place.time());
    }

    /** It writes the audit log's lines about alerts too, and applies erasures. */
    public Follower actions() {
        return actions;
    }

    /** Returns once the ledger has every decision and every import that Kafka has. */
    public void awaitAllEvents() {
        List<Follower> writers = List.of(decisions, imports);
        await(writers);
        Follower.readAfter(writers, sql -> true);
        requireFilled("some events are not known yet");
    }

    private void await(List<Follower> followers) {
        await(followers, () -> Duration.ZERO);
    }

    /** Until they have what Kafka has now. They are hurried only after a rest, which begins once Kafka has answered. */
    private void await(List<Follower> followers, Supplier<Duration> rest) {
        List<TopicPartition> partitions = new ArrayList<>();
        for (Follower follower : followers) {
            Set<TopicPartition> own = follower.applied().next().keySet();
            if (own.isEmpty()) {
                throw new LedgerUnavailableException(
                        requireNonNullElse(follower.status().problem(), "the ledger is starting"));
            }
            partitions.addAll(own);
        }
        Map<TopicPartition, Long> ends = topics.endsOf(partitions);
        Pause.of(rest.get());
        followers.forEach(follower -> follower.await(ends));
    }

    private void awaitDecisionsUpTo(long logMillis) {
        if (!job.awaitDecided(logMillis, JOB_PATIENCE)) {
            throw new LedgerUnavailableException("imported history waits until the events before it are decided");
        }
        await(List.of(decisions));
        if (decisions.applied().isFilling()) {
            throw new LedgerUnavailableException("imported history waits until the ledger has all decisions");
        }
    }
}
