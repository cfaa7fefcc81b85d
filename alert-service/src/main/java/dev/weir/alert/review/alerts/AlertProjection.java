package dev.weir.alert.review.alerts;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.weir.alert.index.TimeOrder;
import dev.weir.alert.review.AlertAction;
import dev.weir.alert.review.EventAt;
import dev.weir.alert.review.Horizon;
import dev.weir.alert.review.ReviewPart;
import dev.weir.alert.review.Revision;
import dev.weir.index.follow.Located;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.json.Json;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Indexes alerts: the state and the latest body of each, what was done to it, and a set for each facet. */
@Singleton
final class AlertProjection implements ReviewPart {
    private final AlertStore store;
    private final Horizon horizon;

    AlertProjection(AlertStore store, Horizon horizon) {
        this.store = store;
        this.horizon = horizon;
    }

    @Override
    public void apply(List<Revision> revisions, List<Located<AlertAction>> actions, Commands out) {
        List<Revision> relevant = revisions.stream()
                .filter(one -> one.decision().verdict() != Verdict.ALLOW || one.previous() != null)
                .toList();
        Map<String, EventAt> touched = new HashMap<>();
        Stream.concat(
                        relevant.stream().map(one -> EventAt.of(one.decision())),
                        actions.stream().flatMap(one -> one.value().alerts().stream()))
                .forEach(event -> touched.put(event.sortId(), event));
        Map<String, AlertState> before =
                store.states(List.copyOf(touched.keySet())).collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        Map<String, AlertState> after = new HashMap<>(before);
        relevant.forEach(revision -> apply(revision, after, out));
        actions.forEach(action -> apply(action, after, out));

        Map<Facet, Long> grown = new HashMap<>();
        after.forEach((id, state) -> {
            long millisLeft = horizon.millisLeft(requireNonNull(touched.get(id)).time());
            Set<Facet> had = before.getOrDefault(id, AlertState.NONE).facets();
            Set<Facet> has = state.facets();
            out.add("SET", RedisKeys.alert(id), Json.bytes(state), "PX", Math.max(1, millisLeft));
            had.stream().filter(facet -> !has.contains(facet)).forEach(facet -> out.add("ZREM", facet.key(), id));
            has.stream().filter(facet -> !had.contains(facet)).forEach(facet -> {
                out.add("ZADD", facet.key(), 0, id);
                grown.merge(facet, millisLeft, Math::max);
            });
        });
        String expired = "(" + TimeOrder.floor(horizon.oldestMillis());
        grown.forEach((facet, millisLeft) ->
                out.add("ZREMRANGEBYLEX", facet.key(), "-", expired).keep(facet.key(), millisLeft));
    }

    private void apply(Revision revision, Map<String, AlertState> states, Commands out) {
        Decision decision = revision.decision();
        String id = EventAt.of(decision).sortId();
        AlertState state = states.getOrDefault(id, AlertState.NONE).after(decision);
        long millisLeft = horizon.millisLeft(decision.time());
        if (state.flagged() != null && millisLeft > 0) {
            states.put(id, state);
            out.add("SET", RedisKeys.alertBody(id), revision.stored().get().json(), "PX", millisLeft);
        }
    }

    private void apply(Located<AlertAction> record, Map<String, AlertState> states, Commands out) {
        AlertAction action = record.value();
        Instant time = Instant.ofEpochMilli(record.timeMillis());
        long offset = record.position().offset();
        long longest = 0;
        for (EventAt alert : action.alerts()) {
            long millisLeft = horizon.millisLeft(alert.time());
            if (millisLeft > 0) {
                String id = alert.sortId();
                states.put(id, states.getOrDefault(id, AlertState.NONE).after(action, time));
                out.add("RPUSH", RedisKeys.alertActivity(id), offset).keep(RedisKeys.alertActivity(id), millisLeft);
                longest = Math.max(longest, millisLeft);
            }
        }
        if (longest > 0) {
            out.add("SET", RedisKeys.alertAction(offset), Json.bytes(Activity.of(action, time)), "PX", longest);
        }
    }
}
