package dev.weir.alert.review.alerts;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.alert.index.TimeOrder;
import dev.weir.alert.review.AlertStatus;
import dev.weir.alert.review.EventAt;
import dev.weir.alert.review.ReviewIndex;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Reads alerts. */
@Singleton
public final class AlertQueries {
    static final int MAX_GROUPED = 20_000;

    private static final Comparator<List<String>> LARGEST_THEN_NEWEST = Comparator.<List<String>>comparingInt(
                    List::size)
            .thenComparing(ids -> TimeOrder.time(ids.get(0)))
            .reversed();

    private final ReviewIndex index;
    private final AlertStore store;

    /**
     * An alert with what analysts did to it, oldest first.
     *
     * @param complete false if the oldest activity is left out for its size
     */
    @Schema(name = "AlertDetail")
    public record Detail(@JsonUnwrapped Alert alert, List<Activity> activity, boolean complete) {}

    /** The alerts that share a value, with the rules that flagged them. */
    @Schema(name = "AlertGroup")
    public record Group(String value, int alerts, int open, Instant first, Instant last, Set<String> rules) {}

    /**
     * The largest groups first.
     *
     * @param ungrouped the alerts that lack the field
     * @param complete false if only the newest alerts were counted
     */
    @Schema(name = "AlertGroups")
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
            return Page.bounded(
                    found.ids(),
                    resume == null ? null : Paging.cursor(resume),
                    store::alerts,
                    alert -> EventAt.sortIdOf(alert.decision()));
        });
    }

    public Optional<Detail> find(EventKey key) {
        return index.read(() -> Optional.ofNullable(store.idsOf(List.of(key)).get(key))
                .flatMap(id -> store.alerts(List.of(id)).findFirst().map(alert -> store.withActivity(id, alert))));
    }

    public Groups groups(AlertFilter filter, Field by, int limit) {
        return index.read(() -> {
            AlertStore.Found found = store.find(filter, null, MAX_GROUPED);
            Map<String, List<String>> members = new HashMap<>();
            store.states(found.ids())
                    .forEach(state -> Optional.ofNullable(state.getValue().flagged())
                            .map(flagged -> flagged.values().get(by))
                            .ifPresent(value -> members.computeIfAbsent(value, first -> new ArrayList<>())
                                    .add(state.getKey())));
            List<Group> largest = members.entrySet().stream()
                    .sorted(Map.Entry.<String, List<String>>comparingByValue(LARGEST_THEN_NEWEST)
                            .thenComparing(Map.Entry::getKey))
                    .limit(limit)
                    .map(group -> group(group.getKey(), group.getValue()))
                    .toList();
            int alerts = found.ids().size();
            int grouped = members.values().stream().mapToInt(List::size).sum();
            return new Groups(by, largest, members.size(), alerts, alerts - grouped, found.resumeBelow() == null);
        });
    }

    /** Reads the states a second time, as the rules of all groups together might not fit in memory. */
    private Group group(String value, List<String> newestFirst) {
        Set<String> rules = new TreeSet<>();
        int open = store.states(newestFirst)
                .map(Map.Entry::getValue)
                .mapToInt(state -> {
                    Optional.ofNullable(state.flagged()).ifPresent(flagged -> rules.addAll(flagged.rules()));
                    return state.work().status() == AlertStatus.OPEN ? 1 : 0;
                })
                .sum();
        Instant first = TimeOrder.time(newestFirst.get(newestFirst.size() - 1));
        return new Group(value, newestFirst.size(), open, first, TimeOrder.time(newestFirst.get(0)), rules);
    }
}
