package dev.weir.alert.review.alerts;

import dev.weir.alert.index.Chunks;
import dev.weir.alert.index.Stored;
import dev.weir.alert.index.TimeOrder;
import dev.weir.alert.review.EventAt;
import dev.weir.alert.review.Horizon;
import dev.weir.kit.redis.DecisionIndex;
import dev.weir.kit.redis.RedisKeys;
import dev.weir.kit.redis.RedisStore;
import dev.weir.kit.redis.Reply;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads alerts from the index. An alert's id here is its {@link EventAt#sortId}. */
@Singleton
final class AlertStore {
    /** Bounds one call whose filters are each common but rarely met together. */
    static final int MAX_SCANNED = 200_000;

    static final int CHUNK = 1_000;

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

    Map<String, AlertState> states(List<String> ids) {
        Map<String, AlertState> states = new HashMap<>();
        for (List<String> chunk : Chunks.of(ids, CHUNK)) {
            Iterator<Reply> replies =
                    redis.getAll(chunk.stream().map(RedisKeys::alert).toList()).iterator();
            chunk.forEach(id -> Stored.one(replies.next(), AlertState.class).ifPresent(state -> states.put(id, state)));
        }
        return states;
    }

    /** In the order of the ids, without those that have just expired. */
    List<Alert> alerts(List<String> ids) {
        Map<String, AlertState> states = states(ids);
        Iterator<Reply> bodies =
                redis.getAll(ids.stream().map(RedisKeys::alertBody).toList()).iterator();
        List<Alert> alerts = new ArrayList<>();
        for (String id : ids) {
            Optional<Decision> decision = Stored.one(bodies.next(), Decision.class);
            AlertState state = states.get(id);
            if (state != null && decision.isPresent()) {
                AlertState.Work work = state.work();
                alerts.add(new Alert(
                        work.status(),
                        work.assignee(),
                        work.resolvedBy(),
                        work.resolvedAt(),
                        work.comments(),
                        decision.get()));
            }
        }
        return alerts;
    }

    /** Leaves out the events that are no alerts. */
    Map<EventKey, String> idsOf(Collection<EventKey> keys) {
        Map<EventKey, String> ids = new HashMap<>();
        decisions.revisions(keys).forEach((key, known) -> ids.put(key, TimeOrder.id(known.timeMillis(), key.text())));
        Map<String, AlertState> states = states(List.copyOf(ids.values()));
        ids.values().removeIf(id -> states.getOrDefault(id, AlertState.NONE).flagged() == null);
        return ids;
    }

    /** Oldest first. */
    List<Activity> activity(String id) {
        List<String> keys = redis.call("LRANGE", RedisKeys.alertActivity(id), 0, -1).items().stream()
                .map(offset -> RedisKeys.alertAction(offset.number()))
                .toList();
        return Stored.all(redis.getAll(keys), Activity.class);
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
