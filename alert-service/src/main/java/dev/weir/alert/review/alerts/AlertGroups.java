package dev.weir.alert.review.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.weir.alert.review.Cursors;
import dev.weir.alert.review.EventLedger;
import dev.weir.alert.startup.Installation;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.events.EventRow;
import dev.weir.ledger.index.Place;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.ledger.review.Review;
import dev.weir.ledger.review.Seen;
import dev.weir.model.event.Field;
import dev.weir.model.event.UserIds;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Groups the newest alerts by a field. Where user ids are each merchant's own, namesakes are groups of their own. */
@Singleton
public final class AlertGroups {
    private static final Comparator<Group> LARGEST_THEN_NEWEST = Comparator.comparingInt(Group::alerts)
            .thenComparing(Group::last)
            .reversed()
            .thenComparing(Group::value);

    private final EventLedger ledger;
    private final UserIds userIds;

    /**
     * The alerts that share a value, with the rules that flagged them and what analysts have done.
     *
     * @param merchantId only where the value names somebody together with a merchant
     */
    @Schema(name = "AlertGroup")
    public record Group(
            String value,
            @Nullable String merchantId,
            int alerts,
            int open,
            Instant first,
            Instant last,
            Set<String> rules,
            Set<String> assignees,
            int comments) {
        Group with(Group older) {
            return new Group(
                    value,
                    merchantId,
                    alerts + older.alerts,
                    open + older.open,
                    older.first,
                    last,
                    new TreeSet<>(Sets.union(rules, older.rules)),
                    new TreeSet<>(Sets.union(assignees, older.assignees)),
                    comments + older.comments);
        }
    }

    /**
     * The largest groups first.
     *
     * @param ungrouped the alerts that lack the field
     * @param complete false if only the newest alerts were counted
     */
    @Schema(name = "AlertGroups")
    public record Groups(Field by, List<Group> items, int groups, int alerts, int ungrouped, boolean complete) {}

    /**
     * With what it takes to find the same alerts again.
     *
     * @param rows the items, with their {@link #keyOf keys}
     * @param oldest a cursor, if only the newest alerts were counted
     */
    public record Counted(
            Groups groups,
            List<Keyed> rows,
            Seen seen,
            @Nullable String oldest) {}

    public record Keyed(String key, Group group) {}

    AlertGroups(EventLedger ledger, Installation installation) {
        this.ledger = ledger;
        this.userIds = installation.userIds();
    }

    public Counted count(EventFilter filter, Field by, int limit) {
        boolean filling = ledger.isFilling();
        return ledger.read(events -> {
            Seen seen = events.seen();
            Map<String, Group> groups = new HashMap<>();
            AtomicInteger ungrouped = new AtomicInteger();
            Place oldest = new AlertScan(filter, seen)
                    .newest(
                            events,
                            alert -> keyOf(alert, by)
                                    .ifPresentOrElse(
                                            key -> groups.merge(key, groupOf(alert, by), Group::with),
                                            ungrouped::incrementAndGet));
            List<Keyed> largest = groups.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue(LARGEST_THEN_NEWEST))
                    .limit(limit)
                    .map(group -> new Keyed(group.getKey(), group.getValue()))
                    .toList();
            int alerts = groups.values().stream().mapToInt(Group::alerts).sum() + ungrouped.get();
            boolean complete = oldest == null && !filling;
            return new Counted(
                    new Groups(
                            by,
                            largest.stream().map(Keyed::group).toList(),
                            groups.size(),
                            alerts,
                            ungrouped.get(),
                            complete),
                    largest,
                    seen,
                    Cursors.of(oldest));
        });
    }

    /** Names the alert's group. Empty if it lacks the field. */
    public Optional<String> keyOf(EventRow alert, Field by) {
        String prefix = userIds.needsMerchant(by)
                ? URLEncoder.encode(requireNonNullElse(merchantOf(alert, by), ""), UTF_8) + "/"
                : "";
        return Optional.ofNullable(alert.fields().get(by)).map(value -> prefix + value);
    }

    private @Nullable String merchantOf(EventRow alert, Field by) {
        return userIds.needsMerchant(by) ? alert.merchantId() : null;
    }

    private Group groupOf(EventRow alert, Field by) {
        Review review = requireNonNull(alert.review());
        return new Group(
                requireNonNull(alert.fields().get(by)),
                merchantOf(alert, by),
                1,
                review.status() == AlertStatus.OPEN ? 1 : 0,
                alert.place().time(),
                alert.place().time(),
                alert.standing().rules(),
                review.assignee() == null ? Set.of() : Set.of(review.assignee()),
                review.comments());
    }
}
