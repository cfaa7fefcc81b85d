package dev.weir.alert.console.queue;

import dev.weir.alert.reference.lists.ListQueries;
import dev.weir.alert.reference.lists.Listed;
import dev.weir.alert.review.alerts.Blocker.Sighting;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;

/** Finds the list entries that an event would match if it came again now. */
@Singleton
public final class Listings {
    private final ListQueries lists;

    Listings(ListQueries lists) {
        this.lists = lists;
    }

    public List<Listed> inForce(Collection<Sighting> values) {
        return values.stream()
                .flatMap(value -> lists.matches(value.field(), value.value(), value.merchantId()).stream()
                        .filter(ListQueries.Match::active)
                        .map(ListQueries.Match::entry)
                        .filter(entry ->
                                entry.merchantId() == null || entry.merchantId().equals(value.merchantId())))
                .distinct()
                .toList();
    }

    /** Without those on the allow list. */
    public List<Listed> against(Collection<Sighting> values) {
        return inForce(values).stream()
                .filter(entry -> !entry.list().equals(DeskChoices.ALLOW_LIST))
                .toList();
    }
}
