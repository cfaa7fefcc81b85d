package dev.weir.alert.review.lookup;

import dev.weir.alert.review.AlertAction;
import dev.weir.alert.review.EventAt;
import dev.weir.alert.review.Horizon;
import dev.weir.alert.review.ReviewPart;
import dev.weir.alert.review.Revision;
import dev.weir.index.follow.Located;
import dev.weir.index.redis.Commands;
import dev.weir.index.redis.RedisKeys;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Field;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Indexes the newest events, of the whole installation and of each entity. It holds only keys, never bodies. */
@Singleton
final class LookupProjection implements ReviewPart {
    static final int RECENT_EVENTS = 10_000;
    /** Redis keeps a sorted set compact up to 128 members, which leaves room for a batch before the cut. */
    static final int EVENTS_PER_ENTITY = 100;

    private static final int EVENT_TYPES = 100;

    private final Horizon horizon;
    private final Horizon entityHorizon;

    LookupProjection(Horizon horizon, EntitySettings settings) {
        this.horizon = horizon;
        this.entityHorizon = settings.span().map(horizon::atMost).orElse(horizon);
    }

    @Override
    public void apply(List<Revision> revisions, List<Located<AlertAction>> actions, Commands out) {
        List<Decision> firsts = revisions.stream()
                .filter(revision -> revision.previous() == null)
                .map(Revision::decision)
                .sorted(Comparator.comparing(Decision::time).reversed())
                .toList();
        if (firsts.isEmpty()) {
            return;
        }
        List<Object> recent = new ArrayList<>();
        Map<String, Long> types = new HashMap<>();
        Map<String, List<Decision>> byEntity = new HashMap<>();
        for (Decision decision : firsts) {
            recent.addAll(List.of(0, EventAt.of(decision).sortId()));
            types.putIfAbsent(decision.type(), decision.time().toEpochMilli());
            for (Field field : Field.ENTITIES) {
                String value = field.of(decision.event());
                if (value != null) {
                    byEntity.computeIfAbsent(RedisKeys.entity(field, value), key -> new ArrayList<>())
                            .add(decision);
                }
            }
        }
        long millisLeft = horizon.millisLeft(firsts.get(0).time());
        out.addHighest(RedisKeys.RECENT, recent, RECENT_EVENTS, millisLeft);
        types.forEach((type, timeMillis) ->
                out.addHighest(RedisKeys.EVENT_TYPES, List.of(timeMillis, type), EVENT_TYPES, millisLeft));
        byEntity.forEach((key, newestFirst) -> index(key, newestFirst, out));
    }

    private void index(String key, List<Decision> newestFirst, Commands out) {
        long millisLeft = entityHorizon.millisLeft(newestFirst.get(0).time());
        if (millisLeft > 0) {
            List<Object> members = new ArrayList<>();
            newestFirst.forEach(decision -> members.addAll(
                    List.of(decision.time().toEpochMilli(), decision.key().text())));
            out.addHighest(key, members, EVENTS_PER_ENTITY, millisLeft);
        }
    }
}
