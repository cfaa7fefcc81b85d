package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weir.alert.index.Portion;
import dev.weir.alert.index.Stored;
import dev.weir.alert.index.TimeOrder;
import dev.weir.alert.review.EventAt;
import dev.weir.alert.review.Horizon;
import dev.weir.index.decision.DecisionIndex;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads alerts from the index. An alert's id here is its {@link EventAt#sortId}. */
@Singleton
final class AlertStore {
    /** Bounds one call whose filters are each common but rarely met together. */
    static final int MAX_SCANNED = 200_000;

    private static final int CHUNK = 1_000;

    private final RedisStore redis;
    private final DecisionIndex decisions;
    private final Horizon horizon;

    /** The ids that were found, newest first, and the id below which there may be more. */
    record Found(List<String> ids, @Nullable String resumeBelow) {}

    AlertStore(RedisStore redis, DecisionIndex decisions, Horizon horizon) {
        this.redis = redis;
        this.decisions = decisions;
        this.horizon = horizon;
    }

    /** Walks the smallest of the filter's sets, and asks the others about each id. */
    Found find(AlertFilter filter, @Nullable String after, int limit) {
        List<Facet> facets = bySize(filter.facets().isEmpty() ? Set.of(Facet.ALL) : filter.facets());
        long fromMillis = filter.from() == null ? 0 : filter.from().toEpochMilli();
        String floor = TimeOrder.floor(Math.max(fromMillis, horizon.oldestMillis()));
        String below =
                filter.until() == null ? null : TimeOrder.floor(filter.until().toEpochMilli());
        if (after != null && (below == null || after.compareTo(below) < 0)) {
            below = after;
        }
        int step = facets.size() == 1 ? Math.min(CHUNK, limit + 1) : CHUNK;
        List<String> found = new ArrayList<>();
        for (int scanned = 0; scanned < MAX_SCANNED; scanned += step) {
            List<String> chunk = TimeOrder.newestFirst(redis, facets.get(0).key(), below, floor, step);
            found.addAll(within(chunk, facets.subList(1, facets.size())));
            if (found.size() > limit) {
                return new Found(found.subList(0, limit), found.get(limit - 1));
            }
            if (chunk.size() < step) {
                return new Found(found, null);
            }
            below = chunk.get(step - 1);
        }
        return new Found(found, below);
    }

    /** Each id that is known with its state, in the order of the ids. The stream blocks. */
    Stream<Map.Entry<String, AlertState>> states(List<String> ids) {
        return Stored.each(redis, ids, RedisKeys::alert, AlertState.class);
    }

    /** In the order of the ids, without those that have just expired. The stream blocks. */
    Stream<Alert> alerts(List<String> ids) {
        Map<String, AlertState.Work> works = states(ids)
                .collect(toMap(Map.Entry::getKey, state -> state.getValue().work()));
        return Stored.each(
                        redis, ids.stream().filter(works::containsKey).toList(), RedisKeys::alertBody, Decision.class)
                .map(body -> {
                    AlertState.Work work = requireNonNull(works.get(body.getKey()));
                    return new Alert(
                            work.status(),
                            work.assignee(),
                            work.resolvedBy(),
                            work.resolvedAt(),
                            work.comments(),
                            body.getValue());
                });
    }

    /** Leaves out the events that are no alerts. */
    Map<EventKey, String> idsOf(Collection<EventKey> keys) {
        Map<EventKey, String> ids = new HashMap<>();
        decisions.revisions(keys).forEach((key, known) -> ids.put(key, TimeOrder.id(known.timeMillis(), key.text())));
        ids.values()
                .retainAll(states(List.copyOf(ids.values()))
                        .filter(state -> state.getValue().flagged() != null)
                        .map(Map.Entry::getKey)
                        .collect(toSet()));
        return ids;
    }

    AlertQueries.Detail withActivity(String id, Alert alert) {
        List<Reply> offsets = new ArrayList<>(
                redis.call("LRANGE", RedisKeys.alertActivity(id), 0, -1).items());
        Collections.reverse(offsets);
        Portion<Activity> newest = Portion.firstOf(
                Stored.each(redis, offsets, offset -> RedisKeys.alertAction(offset.number()), Activity.class)
                        .map(Map.Entry::getValue));
        return new AlertQueries.Detail(alert, newest.reversed(), !newest.isCutFrom(offsets.size()));
    }

    private List<Facet> bySize(Set<Facet> facets) {
        Map<Facet, Long> sizes = new HashMap<>();
        facets.forEach(
                facet -> sizes.put(facet, redis.call("ZCARD", facet.key()).number()));
        return sizes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    private List<String> within(List<String> ids, List<Facet> facets) {
        List<String> left = ids;
        for (Facet facet : facets) {
            if (!left.isEmpty()) {
                Iterator<Reply> scores =
                        redis.call("ZMSCORE", facet.key(), left).items().iterator();
                left = new ArrayList<>(left);
                left.removeIf(id -> scores.next().isNil());
            }
        }
        return left;
    }
}
