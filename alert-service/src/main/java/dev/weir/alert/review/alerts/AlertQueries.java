package dev.weir.alert.review.alerts;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.alert.index.TimeOrder;
import dev.weir.alert.review.AlertStatus;
import dev.weir.alert.review.ReviewIndex;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Reads alerts. */
@Singleton
public final class AlertQueries {
    static final int MAX_GROUPED = 20_000;

    private final ReviewIndex index;
    private final AlertStore store;

    public record Detail(@JsonUnwrapped Alert alert, List<Activity> activity) {}

    /** The alerts that share a value, with the rules that flagged them. */
    public record Group(String value, int alerts, int open, Instant first, Instant last, Set<String> rules) {}

    /**
     * The largest groups first.
     *
     * @param ungrouped the alerts that lack the field
     * @param complete false if only the newest alerts were counted
     */
    public record Groups(Field by, List<Group> items, int groups, int alerts, int ungrouped, boolean complete) {}

    AlertQueries(ReviewIndex index, AlertStore store) {
        this.index = index;
        this.store = store;
    }

    /** Newest first. */
    public Page<Alert> page(AlertFilter filter, Paging paging) {
        return index.read(() -> {
            AlertStore.Found found = store.find(filter, paging.after(), paging.limit());
            String resume = found.resumeBelow();
            return new Page<>(store.alerts(found.ids()), resume == null ? null : Paging.cursor(resume));
        });
    }

    public Optional<Detail> find(EventKey key) {
        return index.read(() -> Optional.ofNullable(store.idsOf(List.of(key)).get(key))
                .flatMap(id -> store.alerts(List.of(id)).stream()
                        .findFirst()
                        .map(alert -> new Detail(alert, store.activity(id)))));
    }

    public Groups groups(AlertFilter filter, Field by, int limit) {
        return index.read(() -> {
            AlertStore.Found found = store.find(filter, null, MAX_GROUPED);
            Map<String, Group> groups = new HashMap<>();
            store.states(found.ids())
                    .forEach((id, state) -> alone(id, state, by)
                            .ifPresent(group -> groups.merge(group.value(), group, AlertQueries::merge)));
            int grouped = groups.values().stream().mapToInt(Group::alerts).sum();
            List<Group> largest = groups.values().stream()
                    .sorted(Comparator.comparingInt(Group::alerts)
                            .thenComparing(Group::last)
                            .reversed()
                            .thenComparing(Group::value))
                    .limit(limit)
                    .toList();
            int alerts = found.ids().size();
            return new Groups(by, largest, groups.size(), alerts, alerts - grouped, found.resumeBelow() == null);
        });
    }

    private static Optional<Group> alone(String id, AlertState state, Field by) {
        Instant time = TimeOrder.time(id);
        int open = state.work().status() == AlertStatus.OPEN ? 1 : 0;
        return Optional.ofNullable(state.flagged())
                .flatMap(flagged -> Optional.ofNullable(flagged.values().get(by))
                        .map(value -> new Group(value, 1, open, time, time, new TreeSet<>(flagged.rules()))));
    }

    private static Group merge(Group one, Group other) {
        Set<String> rules = new TreeSet<>(one.rules());
        rules.addAll(other.rules());
        return new Group(
                one.value(),
                one.alerts() + other.alerts(),
                one.open() + other.open(),
                one.first().isBefore(other.first()) ? one.first() : other.first(),
                one.last().isAfter(other.last()) ? one.last() : other.last(),
                rules);
    }
}
