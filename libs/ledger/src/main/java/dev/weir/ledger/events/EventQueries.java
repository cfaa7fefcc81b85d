package dev.weir.ledger.events;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import dev.weir.model.event.UserIds;
import dev.weir.model.json.Json;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.merchant.MerchantView;
import dev.weir.model.outcome.Maturity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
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

    /** The most rows that one statement reads, and so the most that are read in vain. */
    private static final int MAX_STEP = 250;

    private static final int BODIES_STEP_BYTES = 1 << 20;

    private final Handle sql;
    private final Horizon horizon;
    private final long horizonMillis;

    /** Who reads, which decides how much of a decision is shown. */
    private final MerchantScope viewer;

    /** The viewer's, or a part of it. */
    private final MerchantScope scope;

    private final EventTable table;
    private final TermIndex index;
    private final Packer packer;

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
        this(sql, horizon, scope, () -> {});
    }

    /** A reader that gives way to other work can do so before each event. */
    public EventQueries(Handle sql, Horizon horizon, MerchantScope scope, Runnable beforeEvent) {
        this(horizon, scope, scope, new EventTable(sql, beforeEvent), new TermIndex(sql), new Packer());
    }

    private EventQueries(
            Horizon horizon,
            MerchantScope viewer,
            MerchantScope scope,
            EventTable table,
            TermIndex index,
            Packer packer) {
        this.sql = table.sql();
        this.horizon = horizon;
        this.viewer = viewer;
        this.scope = scope;
        this.horizonMillis = horizon.millis();
        this.table = table;
        this.index = index;
        this.packer = packer;
    }

    /** The same under a filter, which null is none. It is closed with this one. */
    public EventQueries ofMerchant(@Nullable String merchantId) {
        return new EventQueries(horizon, viewer, scope.narrowedTo(merchantId), table, index, packer);
    }

    /** Likewise for the events in which a value of this field stands for the same person as it does at that merchant. */
    public EventQueries ofPerson(Field field, @Nullable String merchantId, UserIds userIds) {
        return userIds.needsMerchant(field) ? ofMerchant(requireNonNullElse(merchantId, EventRow.NO_MERCHANT)) : this;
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
        MerchantScope owners = scope.narrowedTo(filter.fields().get(Field.MERCHANT_ID));
        try (Stream<Place> places = new Candidates(sql, index, owners).below(below, filter)) {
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
        List<Place> places = new Candidates(sql, index, scope).from(start, untilMillis, limit);
        return places.stream()
                .map(table.at(places)::get)
                .filter(row -> row != null && covers(row))
                .toList();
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
                table.beforeEvent().run();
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

    /** What was done to some events after an action, the latest first. */
    public List<Reviews.Deed> deedsAfter(long action, List<EventRow> events, int limit) {
        return new Reviews(sql)
                .deedsAfter(action, events.stream().map(EventRow::place).toList(), limit);
    }

    /** Everybody who has an alert, whether they can still sign in or not. */
    public List<String> assignees(int limit) {
        return new Reviews(sql).assignees(scope, limit);
    }

    /** The entities of the callers' own naming, those in use lately first. */
    public List<Field> ownEntities(int limit) {
        return new OwnEntityNames(sql).latest(scope, horizonMillis, limit);
    }

    /** Over the decided events in [from, until). What is null sets no bound. */
    public RulePerformance.Period performance(@Nullable Instant from, @Nullable Instant until, Maturity maturity) {
        return new RuleTotals(sql, scope)
                .between(
                        from == null ? horizonMillis : Math.max(horizonMillis, from.toEpochMilli()),
                        until == null ? Horizon.dayOf(Long.MAX_VALUE) : until.toEpochMilli(),
                        maturity);
    }

    /** The merchants at which an entity was seen, the latest first. An empty one stands for no merchant. */
    public Set<Optional<String>> merchantsOf(Field field, String value) {
        Set<Optional<String>> merchants = new LinkedHashSet<>();
        forEach(EventFilter.of(Map.of(field, value)), event -> merchants.add(Optional.ofNullable(event.merchantId())));
        return merchants;
    }

    /** Over all of an entity's events, however many. */
    public Tally totals(Field field, String value) {
        long entity = Terms.of(field, value);
        Tallies tallies = new Tallies(sql);
        if (scope.narrowedTo(field.equals(Field.MERCHANT_ID) ? value : null).isEmpty()) {
            return Tally.empty();
        }
        boolean noneOfAMerchant = scope.limited() && scope.covers(EventRow.NO_MERCHANT);
        if (noneOfAMerchant || tallies.busyAmong(List.of(entity)).isEmpty()) {
            Tally tally = Tally.empty();
            forEach(EventFilter.of(Map.of(field, value)), event -> tally.add(event, 1));
            return tally;
        }
        boolean whole = !scope.limited() || field.equals(Field.MERCHANT_ID);
        Stream<Long> terms =
                whole ? Stream.of(entity) : scope.merchants().stream().map(id -> Terms.within(entity, id));
        return terms.map(term -> tallies.ofEntity(term, horizonMillis)).reduce(Tally.empty(), Tally::add);
    }

    private void forEach(EventFilter filter, Consumer<EventRow> out) {
        Place next = null;
        do {
            Found some = find(filter, next, MAX_SCANNED / 10);
            some.events().forEach(out);
            next = some.resumeBelow();
        } while (next != null);
    }

    /**
     * The statistics of each minute that has any, by its start. Both ends are included. Those of merchants reach back only
     * as far as {@link Horizon#MERCHANT_STATISTICS}, here and for the models.
     */
    public Map<Long, Tally> minutes(long firstMillis, long lastMillis) {
        return new Tallies(sql).of(Tallies.Series.STATISTICS, scope, statisticsFrom(firstMillis), lastMillis, 1);
    }

    /** For each step that has scores, by its start, each model's {@link ModelTally}. Both ends are included. */
    public Map<Long, Map<String, Tally>> modelPeriods(long firstMillis, long lastMillis, long stepMillis) {
        return viewer.limited()
                ? Map.of()
                : Maps.transformValues(
                        new Tallies(sql)
                                .of(Tallies.Series.MODELS, scope, statisticsFrom(firstMillis), lastMillis, stepMillis),
                        ModelTally::byModel);
    }

    private long statisticsFrom(long firstMillis) {
        return Math.max(firstMillis, scope.limited() ? horizon.merchantStatisticsMillis() : horizonMillis);
    }

    @Override
    public void close() {
        packer.close();
    }

    private boolean covers(EventRow event) {
        return scope.covers(event.owner());
    }

    private byte[] seen(byte[] json) {
        return MerchantView.of(json, viewer);
    }
}
