package dev.weir.ledger.events;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.PeekingIterator;
import com.google.common.collect.Streams;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.index.Posting;
import dev.weir.ledger.index.TermIndex;
import dev.weir.ledger.index.Terms;
import dev.weir.model.event.Field;
import dev.weir.model.merchant.MerchantScope;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The places at which a search has to look, among the events of some merchants or of all. */
record Candidates(Handle sql, TermIndex index, MerchantScope scope) {
    /** With more events than this, a term is a slower way to an alert than the alerts' own index. */
    private static final int RARE_TERM_EVENTS = 2_000;

    private static final int PLACES_FETCHED = 250;

    /** Newest first, by the narrowest way in: the rarest term, the merchants' own, the alerts, or else all events. */
    Stream<Place> below(Place bound, EventFilter filter) {
        if (scope.isEmpty()) {
            return Stream.empty();
        }
        List<TermIndex.Postings> way = narrowest(filter);
        boolean alertsMayBeFewer = filter.status() != null
                || filter.assignee() != null
                || (filter.alerts() && filter.fields().isEmpty() && !scope.limited());
        if (!way.isEmpty() && (!alertsMayBeFewer || sizeOf(way) <= RARE_TERM_EVENTS)) {
            return union(way, bound);
        }
        if (!filter.alerts()) {
            return places("events WHERE", bound);
        }
        return scope.limited() && !way.isEmpty()
                ? intersection(alerts(filter, bound), union(way, bound))
                : alerts(filter, bound);
    }

    /** The first so many from a place on, oldest first. The end is not included. */
    List<Place> from(Place first, long untilMillis, int limit) {
        if (!scope.limited()) {
            return sql.select(
                            "SELECT time, ref FROM events WHERE (time, ref) >= (?, ?) AND time < ? ORDER BY time, ref LIMIT ?",
                            first.timeMillis(),
                            first.ref(),
                            untilMillis,
                            limit)
                    .map((row, context) -> new Place(row.getLong(1), row.getLong(2)))
                    .list();
        }
        // The index is read backwards, so it is read from a time by which the page is full.
        List<TermIndex.Postings> own = ofMerchants(false);
        long lastMillis = own.stream()
                .mapToLong(postings -> postings.timeOfNext(limit, first.timeMillis()))
                .reduce(untilMillis - 1, Math::min);
        try (Stream<Place> places = union(own, Place.before(lastMillis + 1))) {
            return places.takeWhile(place -> place.compareTo(first) >= 0)
                    .collect(Comparators.least(limit, Comparator.<Place>naturalOrder()));
        }
    }

    /** Postings that together hold every match. Empty if neither the filter nor the scope has a term. */
    private List<TermIndex.Postings> narrowest(EventFilter filter) {
        Set<Integer> owners = scope.merchants().stream().map(Posting::ownerOf).collect(Collectors.toSet());
        List<TermIndex.Postings> rarest = filter.without(Field.MERCHANT_ID).terms().stream()
                .map(term -> scope.limited() ? index.of(term, owners::contains) : index.of(term))
                .min(Comparator.comparingLong(TermIndex.Postings::size))
                .stream()
                .toList();
        boolean isRare = !rarest.isEmpty() && sizeOf(rarest) <= RARE_TERM_EVENTS;
        if (!scope.limited() || isRare || scope.covers(EventRow.NO_MERCHANT)) {
            return rarest;
        }
        // A common term's postings are far cheaper to pass over than a large merchant's rows.
        List<TermIndex.Postings> own = ofMerchants(filter.alerts());
        return rarest.isEmpty() || sizeOf(own) <= RARE_TERM_EVENTS ? own : rarest;
    }

    private List<TermIndex.Postings> ofMerchants(boolean alerts) {
        return scope.merchants().stream()
                .map(id -> alerts ? EventFilter.alertTerm(Field.MERCHANT_ID, id) : Terms.of(Field.MERCHANT_ID, id))
                .map(index::of)
                .toList();
    }

    private static long sizeOf(List<TermIndex.Postings> way) {
        return way.stream().mapToLong(TermIndex.Postings::size).sum();
    }

    private Stream<Place> alerts(EventFilter filter, Place bound) {
        if (filter.assignee() != null && !filter.assignee().isEmpty()) {
            return places("reviews WHERE assignee = ? AND", bound, filter.assignee());
        }
        return filter.status() == null
                ? places("reviews WHERE", bound)
                : places("reviews WHERE status = ? AND", bound, filter.status().jsonName());
    }

    private Stream<Place> places(String source, Place bound, Object... values) {
        Object[] all = Stream.concat(Stream.of(values), Stream.of(bound.timeMillis(), bound.ref()))
                .toArray();
        return sql
                .select("SELECT time, ref FROM " + source + " (time, ref) < (?, ?) ORDER BY time DESC, ref DESC", all)
                .setFetchSize(PLACES_FETCHED)
                .map((row, context) -> new Place(row.getLong(1), row.getLong(2)))
                .stream();
    }

    /** No event has two merchants, so no place comes twice. */
    private static Stream<Place> union(List<TermIndex.Postings> way, Place bound) {
        List<Stream<Place>> parts =
                way.stream().map(postings -> postings.below(bound)).toList();
        return Streams.stream(Iterators.mergeSorted(
                        Lists.transform(parts, Stream::iterator), Comparator.<Place>reverseOrder()))
                .onClose(() -> parts.forEach(Stream::close));
    }

    /** Both are newest first. */
    private static Stream<Place> intersection(Stream<Place> some, Stream<Place> others) {
        PeekingIterator<Place> rest = Iterators.peekingIterator(others.iterator());
        return some.takeWhile(place -> rest.hasNext())
                .filter(place -> {
                    while (rest.hasNext() && requireNonNull(rest.peek()).compareTo(place) > 0) {
                        rest.next();
                    }
                    return rest.hasNext() && place.equals(rest.peek());
                })
                .onClose(others::close);
    }
}
