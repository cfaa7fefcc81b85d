package dev.weir.alert.review.alerts;

import dev.weir.alert.review.Cursors;
import dev.weir.alert.review.EventLedger;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.ledger.review.Seen;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what a page showed with what is there now, so that an action takes those alerts, and undoes nobody's work. */
@Singleton
public final class ShownAlerts {
    private static final int MAX_ARRIVALS = 100;
    private static final int MAX_ACTED_ON = 2_000;

    private final EventLedger ledger;

    /**
     * What a page drew.
     *
     * @param inAnyState its filter without what an action changes, which still finds the alerts that have left it
     */
    public record View(AlertScan scan, EventFilter inAnyState) {}

    /** How many alerts match. Oldest is a cursor, if only the newest were counted. */
    public record Extent(int alerts, int open, @Nullable String oldest) {}

    /**
     * What has happened in a view since it was drawn.
     *
     * @param arrivals the new alerts among its newest
     * @param moreArrivals whether there may be more of them
     * @param deeds who did what, or null
     */
    public record Changes(
            int arrivals, boolean moreArrivals, @Nullable String deeds) {
        public boolean isEmpty() {
            return arrivals == 0 && deeds == null;
        }
    }

    ShownAlerts(EventLedger ledger) {
        this.ledger = ledger;
    }

    public Extent count(View view) {
        ledger.requireFilled("not all alerts that match are known yet");
        return ledger.read(events -> {
            AtomicInteger all = new AtomicInteger();
            AtomicInteger open = new AtomicInteger();
            Place oldest = view.scan().newest(events, alert -> {
                all.incrementAndGet();
                open.addAndGet(AlertStatus.of(alert) == AlertStatus.OPEN ? 1 : 0);
            });
            return new Extent(all.get(), open.get(), Cursors.of(oldest));
        });
    }

    /** The chosen alerts of the view. Throws a 409 unless they are as many as it showed, and nobody has acted on one. */
    public List<Selection.Name> require(View view, Predicate<EventRow> chosen, int shown, @Nullable Place oldest) {
        ledger.requireFilled("not all alerts that match are known yet");
        Seen seen = view.scan().seen();
        return ledger.read(events -> {
            List<Selection.Name> names = new ArrayList<>();
            List<EventRow> touched = new ArrayList<>();
            view.scan().again(events, oldest, alert -> {
                if (chosen.test(alert)) {
                    names.add(new Selection.Name(alert.key(), alert.place().time()));
                    if (events.review(alert).lastAction() > seen.action() && touched.size() < MAX_ACTED_ON) {
                        touched.add(alert);
                    }
                }
            });
            if (names.size() == shown && touched.isEmpty()) {
                return names;
            }
            List<EventRow> changed = Stream.concat(
                            touched.stream(), actedOn(view, events).filter(chosen))
                    .distinct()
                    .toList();
            throw Conflicts.outdated(Deeds.since(seen.action(), changed, events)
                    .orElse("the alerts have changed from %,d to %,d".formatted(shown, names.size())));
        });
    }

    public Changes changes(View view) {
        AlertScan scan = view.scan();
        return ledger.read(events -> {
            Optional<String> deeds =
                    Deeds.since(scan.seen().action(), actedOn(view, events).toList(), events);
            List<EventRow> newest = events.seen().arrival() == scan.seen().arrival()
                    ? List.of()
                    : events.find(scan.filter().onlyAlerts(null), null, MAX_ARRIVALS)
                            .events();
            int arrivals =
                    (int) newest.stream().filter(alert -> !scan.wasThere(alert)).count();
            return new Changes(arrivals, arrivals == MAX_ARRIVALS, deeds.orElse(null));
        });
    }

    private static Stream<EventRow> actedOn(View view, EventQueries events) {
        EventFilter filter = view.inAnyState().onlyAlerts(null);
        return events.actedOnSince(view.scan().seen(), MAX_ACTED_ON).stream()
                .filter(event ->
                        filter.matches(event) && isInPeriod(event.place().time(), filter))
                .filter(view.scan()::wasThere);
    }

    private static boolean isInPeriod(Instant time, EventFilter filter) {
        return (filter.from() == null || !time.isBefore(filter.from()))
                && (filter.until() == null || time.isBefore(filter.until()));
    }
}
