package dev.weir.alert.review.lookup;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.alert.index.Portion;
import dev.weir.alert.index.TimeOrder;
import dev.weir.alert.review.EventAt;
import dev.weir.alert.review.ReviewIndex;
import dev.weir.index.decision.DecisionIndex;
import dev.weir.index.decision.Revisions;
import dev.weir.index.decision.StoredDecision;
import dev.weir.index.follow.Position;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import dev.weir.model.fingerprint.FingerprintMatch;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Reads decisions, alerts or not. */
@Singleton
public final class DecisionQueries {
    private final ReviewIndex index;
    private final RedisStore redis;
    private final DecisionIndex decisions;

    /**
     * The latest revision, and all of them, oldest first.
     *
     * @param complete false if the oldest revisions are left out for their size
     */
    @Schema(name = "DecisionDetail")
    public record Revised(Decision decision, List<Decision> revisions, boolean complete) {}

    DecisionQueries(ReviewIndex index, RedisStore redis, DecisionIndex decisions) {
        this.index = index;
        this.redis = redis;
        this.decisions = decisions;
    }

    /** The latest revisions of the newest events. */
    public Page<Decision> recent(Paging paging) {
        return index.read(
                () -> paging.page(recentIds(paging.after(), paging.limit() + 1), this::latest, EventAt::sortIdOf));
    }

    /** Goes through the newest events, with each one's latest revision and the fingerprints of all, oldest first. */
    public void forEachRecent(int count, BiConsumer<Decision, List<FingerprintMatch>> reader) {
        index.read(() -> {
            List<EventKey> keys =
                    recentIds(null, count).stream().map(EventAt::keyIn).toList();
            Map<EventKey, Revisions> known = decisions.revisions(keys);
            List<Position> positions = keys.stream()
                    .map(known::get)
                    .filter(Objects::nonNull)
                    .flatMap(event -> event.positions().values().stream())
                    .toList();
            Map<EventKey, List<FingerprintMatch>> fingerprints = new HashMap<>();
            decisions.at(positions).forEach(stored -> {
                Decision decision = stored.decision();
                fingerprints
                        .computeIfAbsent(stored.key(), key -> new ArrayList<>())
                        .add(decision.fingerprint());
                if (stored.position()
                        .equals(requireNonNull(known.get(stored.key())).latest())) {
                    reader.accept(decision, requireNonNull(fingerprints.remove(stored.key())));
                }
            });
            return keys.size();
        });
    }

    public Optional<Revised> find(EventKey key) {
        return index.read(() ->
                Optional.ofNullable(decisions.revisions(List.of(key)).get(key)).flatMap(this::revised));
    }

    Stream<Decision> latest(List<String> sortIds) {
        return decisions.latest(sortIds.stream().map(EventAt::keyIn).toList()).map(StoredDecision::decision);
    }

    private List<String> recentIds(@Nullable String after, int count) {
        return TimeOrder.newestFirst(redis, RedisKeys.RECENT, after, TimeOrder.floor(0), count);
    }

    private Optional<Revised> revised(Revisions known) {
        List<Position> positions = List.copyOf(known.positions().descendingMap().values());
        Portion<Decision> newest = Portion.firstOf(decisions.at(positions).map(StoredDecision::decision));
        return newest.items().stream()
                .findFirst()
                .map(latest -> new Revised(latest, newest.reversed(), !newest.isCutFrom(positions.size())));
    }
}
