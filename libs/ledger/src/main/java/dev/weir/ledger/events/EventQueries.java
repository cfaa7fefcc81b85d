package dev.weir.ledger.events;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.index.TermIndex;
import dev.weir.ledger.index.Terms;
import dev.weir.ledger.label.Aftermath;
import dev.weir.ledger.review.Activity;
import dev.weir.ledger.review.Review;
import dev.weir.ledger.review.Reviews;
import dev.weir.ledger.review.Seen;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.json.Json;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.merchant.MerchantView;
import dev.weir.model.outcome.Maturity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Reads events, in the caller's transaction. What it holds on the heap does not grow with the ledger.
 *
 * <p>It is the one door to them, and keeps to a scope: an event outside is not there, no total counts it, and a decision
 * is as {@link MerchantView} gives it.
 */
public final class EventQueries implements AutoCloseable {
    /** Bounds one call whose filters are each common, but rarely met together. */
    static final int MAX_SCANNED = 50_000;

    private static final int MAX_STEP = 1_000;

    /** With more events than this, a term is a slower way to an alert than the alerts' own index. */
    private static final int RARE_TERM_EVENTS = 2_000;

    private static final int BODIES_STEP_BYTES = 1 << 20;

    private final Handle sql;
    private final long horizonMillis;
    private final MerchantScope scope;
    private final EventTable table;
    private final TermIndex index;
    private final Packer packer = new Packer();

    /** Newest first. There may be more below the place, if one is given. */
    public record Found(List<EventRow> events, @Nullable Place resumeBelow) {}

    /** An event with the JSON of its latest revision: a {@link Decision}, or an {@link Imported}. */
    @SuppressWarnings("ArrayRecordComponent") // Nobody changes it or compares it.
    public record Opened(EventRow row, byte[] json) {
        public Decision decision() {
            return Json.read(json, Decision.class);
        }

        public Event event() {
            return Json.read(json, WithEvent.class).event();
        }
    }

    private record WithEvent(Event event) {}

    /** For Weir's own work, which concerns every merchant. */
    public EventQueries(Handle sql, Horizon horizon) {
        this(sql, horizon, MerchantScope.ALL);
    }

    public EventQueries(Handle sql, Horizon horizon, MerchantScope scope) {
        this.sql = sql;
        this.scope = scope;
        this.horizonMillis = horizon.millis();
        this.table = new EventTable(sql);
        this.index = new TermIndex(sql);
    }

    public Found find(EventFilter filter, @Nullable Place after, int limit) {
        return find(filter, any -> true, after, limit);
    }

    public Found find(EventFilter filter, Predicate<EventRow> also, @Nullable Place after, int limit) {
        Place until = Place.before(
                filter.until() == null ? Long.MAX_VALUE : filter.until().toEpochMilli());
        Place below = after == null ? until : Comparators.min(after, until);
        long fromMillis = Math.max(
                horizonMillis,
                filter.from() == null ? Long.MIN_VALUE : filter.from().toEpochMilli());
        List<EventRow> found = new ArrayList<>();
        try (Stream<Place> places = candidates(filter, below)) {
            Iterator<Place> rest =
                    places.takeWhile(place -> place.timeMillis() >= fromMillis).iterator();
            for (int scanned = 0, step = limit + 1; rest.hasNext(); step *= 4) {
                step = Math.min(step, MAX_STEP);
                List<Place> some = ImmutableList.copyOf(Iterators.limit(rest, step));
                Map<Place, EventRow> rows = table.at(some);
                some.stream()
                        .map(rows::get)
                        .filter(row -> row != null && covers(row) && filter.matches(row) && also.test(row))
                        .forEach(found::add);
                scanned += some.size();
                if (found.size() > limit) {
                    return new Found(
                            found.subList(0, limit), found.get(limit - 1).place());
                }
                if (scanned >= Math.max(MAX_SCANNED, limit) && rest.hasNext()) {
                    return new Found(found, some.get(some.size() - 1));
                }
            }
        }
        return new Found(found, null);
    }

    /** The newest event with the key. */
    public Optional<EventRow> find(EventKey key) {
        return find(EventFilter.ofId(key.type(), key.id()), null, 1).events().stream()
                .findFirst();
    }

    /** The newest event with the key, up to and including a time. */
    Optional<EventRow> findUpTo(EventKey key, long timeMillis) {
        return find(EventFilter.ofId(key.type(), key.id()), Place.before(timeMillis + 1), 1).events().stream()
                .findFirst();
    }

    /** An id can be used again once history has forgotten it. Without a time, this is the newest event with the key. */
    public Optional<EventRow> find(EventKey key, @Nullable Instant time) {
        return time == null ? find(key) : at(Place.of(key, time));
    }

    /** Likewise among the alerts. */
    public Optional<EventRow> findAlert(EventKey key, @Nullable Instant time) {
        return time == null
                ? find(EventFilter.ofId(key.type(), key.id()).onlyAlerts(null), null, 1).events().stream()
                        .findFirst()
                : find(key, time).filter(event -> event.review() != null);
    }

    public Optional<EventRow> at(Place place) {
        return at(List.of(place)).stream().findFirst();
    }

    /** Those that are there, in no order. */
    public List<EventRow> at(Collection<Place> places) {
        return table.at(places).values().stream()
                .filter(row -> row.place().timeMillis() >= horizonMillis && covers(row))
                .toList();
    }

    /** The event itself need not be stored yet. */
    public Aftermath aftermath(Place event) {
        return Aftermath.read(sql, event);
    }

    /** The next events from a place on, oldest first, which is how an export goes through them. */
    public List<EventRow> from(Place first, long untilMillis, int limit) {
        Place start = Comparators.max(first, Place.before(horizonMillis));
        List<Place> places = sql.select(
                        "SELECT time, ref FROM events WHERE (time, ref) >= (?, ?) AND time < ? ORDER BY time, ref LIMIT ?",
                        start.timeMillis(),
                        start.ref(),
                        untilMillis,
                        limit)
                .map((row, context) -> new Place(row.getLong(1), row.getLong(2)))
                .list();
        return places.stream().map(table.at(places)::get).toList();
    }

    /** In the same order. Bodies are read about a mebibyte at a time, as the iterator goes on. */
    public Iterator<Opened> open(List<EventRow> events) {
        List<List<EventRow>> steps = new ArrayList<>();
        long bytes = BODIES_STEP_BYTES;
        for (EventRow event : events) {
            if (bytes >= BODIES_STEP_BYTES) {
                steps.add(new ArrayList<>());
                bytes = 0;
            }
            steps.get(steps.size() - 1).add(event);
            bytes += event.standing().jsonBytes();
        }
        return Iterators.concat(Iterators.transform(steps.iterator(), step -> {
            Map<Place, Bodies> stored =
                    Bodies.at(sql, step.stream().map(EventRow::place).toList());
            return Iterators.transform(step.iterator(), event -> {
                Bodies bodies = requireNonNull(stored.get(event.place()));
                return new Opened(
                        event, seen(bodies.json(bodies.byRevision().lastEntry().getValue(), packer)));
            });
        }));
    }

    /** Of an event that was decided, newest first. Each is unpacked as the iterator gets to it. */
    public Iterator<Decision> revisions(EventRow event) {
        Bodies bodies = requireNonNull(Bodies.at(sql, List.of(event.place())).get(event.place()));
        return Iterators.transform(
                bodies.byRevision().descendingMap().values().iterator(),
                body -> Json.read(seen(bodies.json(body, packer)), Decision.class));
    }

    /** Newest first. The stream must be closed. */
    public Stream<Activity> activity(EventRow event) {
        return new Reviews(sql).activity(event.place());
    }

    /** Also of an event that is no alert, as any can be resolved. */
    public Review review(EventRow event) {
        return event.review() != null
                ? event.review()
                : new Reviews(sql).at(List.of(event.place())).getOrDefault(event.place(), Review.UNTOUCHED);
    }

    /** How far the reviews have come. Ask before the read of what is to be shown. */
    public Seen seen() {
        return new Reviews(sql).seen();
    }

    /** Of the so many events that were last acted on since, those that are in the scope. */
    public List<EventRow> actedOnSince(Seen seen, int limit) {
        return at(new Reviews(sql).actedOnSince(seen, limit));
    }

    /** Everybody who has an alert, whether they can still sign in or not. */
    public List<String> assignees(int limit) {
        return new Reviews(sql).assignees(scope, limit);
    }

    /** The entities of the callers' own naming, those in use lately first. */
    public List<Field> ownEntities(int limit) {
        return new OwnEntityNames(sql).latest(horizonMillis, limit);
    }

    /** Over the decided events of one merchant, or of all, in [from, until). What is null sets no bound. */
    public RulePerformance.Period performance(
            @Nullable Instant from, @Nullable Instant until, @Nullable String merchantId, Maturity maturity) {
        return new RuleTotals(sql, merchantId)
                .between(
                        from == null ? horizonMillis : Math.max(horizonMillis, from.toEpochMilli()),
                        until == null ? Horizon.dayOf(Long.MAX_VALUE) : until.toEpochMilli(),
                        maturity);
    }

    /** Over all of an entity's events, however many. */
    public Tally totals(Field field, String value) {
        return new Tallies(sql).ofEntity(Terms.of(field, value), horizonMillis).orElseGet(() -> {
            Tally tally = Tally.empty();
            find(EventFilter.of(Map.of(field, value)), null, MAX_SCANNED)
                    .events()
                    .forEach(event -> tally.add(event, 1));
            return tally;
        });
    }

    /** The statistics of each minute that has any, by its start. Both ends are included. */
    public Map<Long, Tally> minutes(long firstMillis, long lastMillis) {
        return new Tallies(sql).ofMinutes(Math.max(firstMillis, horizonMillis), lastMillis);
    }

    /** For each step that has scores, by its start, each model's {@link ModelTally}. Both ends are included. */
    public Map<Long, Map<String, Tally>> modelPeriods(long firstMillis, long lastMillis, long stepMillis) {
        return Maps.transformValues(
                new Tallies(sql).ofModels(Math.max(firstMillis, horizonMillis), lastMillis, stepMillis),
                ModelTally::byModel);
    }

    @Override
    public void close() {
        packer.close();
    }

    private boolean covers(EventRow event) {
        return scope.covers(event.fields().get(Field.MERCHANT_ID));
    }

    private byte[] seen(byte[] json) {
        return MerchantView.of(json, scope);
    }

    /** By the narrowest way in: the rarest term, the alerts, or else all events. */
    private Stream<Place> candidates(EventFilter filter, Place below) {
        Optional<TermIndex.Postings> rarest =
                filter.terms().stream().map(index::of).min(Comparator.comparingLong(TermIndex.Postings::size));
        boolean alertsMayBeFewer = filter.status() != null
                || filter.assignee() != null
                || (filter.alerts() && filter.fields().isEmpty());
        if (rarest.isPresent() && (!alertsMayBeFewer || rarest.get().size() <= RARE_TERM_EVENTS)) {
            return rarest.get().below(below);
        }
        if (!filter.alerts()) {
            return places("events WHERE", below);
        }
        if (filter.assignee() != null && !filter.assignee().isEmpty()) {
            return places("reviews WHERE assignee = ? AND", below, filter.assignee());
        }
        return filter.status() == null
                ? places("reviews WHERE", below)
                : places("reviews WHERE status = ? AND", below, filter.status().jsonName());
    }

    private Stream<Place> places(String source, Place below, Object... values) {
        Object[] all = Stream.concat(Stream.of(values), Stream.of(below.timeMillis(), below.ref()))
                .toArray();
        return sql
                .select("SELECT time, ref FROM " + source + " (time, ref) < (?, ?) ORDER BY time DESC, ref DESC", all)
                .setFetchSize(MAX_STEP / 4)
                .map((row, context) -> new Place(row.getLong(1), row.getLong(2)))
                .stream();
    }
}
