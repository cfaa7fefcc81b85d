package dev.weir.ledger.events;

import dev.weir.ledger.erasure.Subject;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.index.TermIndex;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Finds a person's events, in the caller's transaction. It also finds those that have expired and are still stored. */
public final class SubjectEvents {
    public static final int STEP = 200;

    private final Handle sql;
    private final EventTable table;
    private final TermIndex index;

    public SubjectEvents(Handle sql) {
        this.sql = sql;
        this.table = new EventTable(sql);
        this.index = new TermIndex(sql);
    }

    /** One step of their events below a place, newest first. It may be empty although more follow. */
    public EventQueries.Found of(Subject subject, Place below) {
        return withAny(subject.terms(), row -> subject.matches(row.fields()), below);
    }

    /** Whether they have an event beside the known ones. */
    public boolean hasAnother(Subject subject, Predicate<EventRow> known) {
        for (Place below = Place.before(Long.MAX_VALUE); below != null; ) {
            EventQueries.Found found = of(subject, below);
            if (!found.events().stream().allMatch(known)) {
                return true;
            }
            below = found.resumeBelow();
        }
        return false;
    }

    /** The outcomes of these events, in no order. */
    public List<EventRow> outcomesOf(Collection<Place> payments) {
        return List.copyOf(table.at(sql.createQuery(
                                "SELECT outcome_time, outcome_ref FROM <pairs> CROSS JOIN outcomes WHERE time = a AND ref = b")
                        .bind("pairs", Place.pairs(payments))
                        .map((row, context) -> new Place(row.getLong(1), row.getLong(2)))
                        .list())
                .values());
    }

    /** The outcomes that the ledger has erased with their payments, and of which the job has not been told. */
    public List<EventRow> lateOutcomes() {
        return List.copyOf(table.at(sql.select("SELECT time, ref FROM late_outcomes")
                        .map((row, context) -> new Place(row.getLong(1), row.getLong(2)))
                        .list())
                .values());
    }

    EventQueries.Found withAny(List<Long> terms, Predicate<EventRow> wanted, Place below) {
        NavigableSet<Place> candidates = new TreeSet<>(Comparator.reverseOrder());
        for (long term : terms) {
            try (Stream<Place> places = index.of(term).below(below)) {
                places.limit(STEP + 1).forEach(candidates::add);
            }
        }
        List<Place> step = candidates.stream().limit(STEP).toList();
        Map<Place, EventRow> rows = table.at(step);
        return new EventQueries.Found(
                step.stream()
                        .flatMap(place -> Stream.ofNullable(rows.get(place)))
                        .filter(wanted)
                        .toList(),
                candidates.size() > STEP ? step.get(STEP - 1) : null);
    }
}
