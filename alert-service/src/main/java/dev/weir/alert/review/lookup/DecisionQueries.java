package dev.weir.alert.review.lookup;

import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.alert.index.TimeOrder;
import dev.weir.alert.review.EventAt;
import dev.weir.alert.review.ReviewIndex;
import dev.weir.kit.redis.DecisionIndex;
import dev.weir.kit.redis.Position;
import dev.weir.kit.redis.RedisKeys;
import dev.weir.kit.redis.RedisStore;
import dev.weir.kit.redis.StoredDecision;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads decisions, alerts or not. */
@Singleton
public final class DecisionQueries {
    private final ReviewIndex index;
    private final RedisStore redis;
    private final DecisionIndex decisions;

    /** The latest revision, and all of them, oldest first. */
    public record Revised(Decision decision, List<Decision> revisions) {}

    DecisionQueries(ReviewIndex index, RedisStore redis, DecisionIndex decisions) {
        this.index = index;
        this.redis = redis;
        this.decisions = decisions;
    }

    /** The latest revisions of the newest events. */
    public Page<Decision> recent(Paging paging) {
        return index.read(() -> paging.page(recentIds(paging.after(), paging.limit() + 1), this::latest));
    }

    /** The newest events first. */
    public List<Revised> recentWithRevisions(int count) {
        return index.read(() ->
                revised(recentIds(null, count).stream().map(EventAt::keyIn).toList()));
    }

    public Optional<Revised> find(EventKey key) {
        return index.read(() -> revised(List.of(key))).stream().findFirst();
    }

    List<Decision> latest(List<String> sortIds) {
        return decisions.latest(sortIds.stream().map(EventAt::keyIn).toList()).stream()
                .map(StoredDecision::decision)
                .toList();
    }

    private List<String> recentIds(@Nullable String after, int count) {
        return TimeOrder.newestFirst(redis, RedisKeys.RECENT, after, TimeOrder.floor(0), count);
    }

    private List<Revised> revised(List<EventKey> keys) {
        List<Position> positions = decisions.revisions(keys).values().stream()
                .flatMap(known -> known.positions().values().stream())
                .toList();
        Map<EventKey, List<Decision>> found = decisions.at(positions).stream()
                .map(StoredDecision::decision)
                .collect(Collectors.groupingBy(Decision::key));
        return keys.stream()
                .map(found::get)
                .filter(Objects::nonNull)
                .map(revisions -> new Revised(revisions.get(revisions.size() - 1), revisions))
                .toList();
    }
}
