package dev.weir.alert.admin.audit;

import static java.util.Objects.requireNonNull;

import dev.weir.alert.index.Indexes;
import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.alert.index.Stored;
import dev.weir.alert.index.TimeOrder;
import dev.weir.alert.index.TopicFacts;
import dev.weir.alert.reference.ReferenceLog;
import dev.weir.alert.role.ConsolePart;
import dev.weir.index.follow.Follower;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.log.Topic;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every change to policy, lists, endpoints, keys, alerts and settings. It is built from the topics, and never expires. */
@Singleton
public final class AuditLog implements ConsolePart {
    private static final List<Topic> TOPICS = List.of(Topic.CONTROL, Topic.KEYS);
    private static final int CHUNK = 1_000;
    private static final int MAX_SCANNED = 50_000;

    private final RedisStore redis;
    private final ReferenceLog reference;
    private final TopicFacts topics;
    private final Follower follower;

    /** Whatever is null matches all. */
    public record Filter(
            @Nullable AuditArea area,
            @Nullable String actor,
            @Nullable String subject) {
        boolean matches(AuditLine line) {
            return (actor == null || actor.equals(line.actor())) && (subject == null || subject.equals(line.subject()));
        }
    }

    AuditLog(RedisStore redis, ReferenceLog reference, TopicFacts topics, Indexes indexes) {
        this.redis = redis;
        this.reference = reference;
        this.topics = topics;
        this.follower = indexes.start("audit", TOPICS, new AuditProjection(redis));
    }

    /** Newest first. After a long search for a rare actor or subject, a page may be short and still have a next. */
    public Page<AuditLine> page(Filter filter, Paging paging) {
        return reference.read(() -> Stored.whole(follower, () -> {
            follower.await(topics.ends(TOPICS));
            return search(filter, paging);
        }));
    }

    private Page<AuditLine> search(Filter filter, Paging paging) {
        int limit = paging.limit();
        int step = filter.actor() == null && filter.subject() == null ? limit + 1 : CHUNK;
        List<AuditLine> found = new ArrayList<>();
        String below = paging.after();
        for (int scanned = 0; scanned < MAX_SCANNED; scanned += step) {
            List<String> ids = idsBelow(below, filter.area(), step);
            if (!ids.isEmpty()) {
                Stored.all(redis.call("HMGET", RedisKeys.AUDIT_LINES, ids).items(), AuditLine.class).stream()
                        .filter(filter::matches)
                        .forEach(found::add);
            }
            if (found.size() > limit) {
                return new Page<>(
                        found.subList(0, limit),
                        Paging.cursor(found.get(limit - 1).id()));
            }
            if (ids.size() < step) {
                return new Page<>(found, null);
            }
            below = ids.get(step - 1);
        }
        return new Page<>(found, Paging.cursor(requireNonNull(below)));
    }

    private List<String> idsBelow(@Nullable String below, @Nullable AuditArea area, int count) {
        return (area == null ? Arrays.stream(AuditArea.values()) : Stream.of(area))
                .flatMap(one ->
                        TimeOrder.newestFirst(redis, RedisKeys.audit(one.jsonName()), below, TimeOrder.floor(0), count)
                                .stream())
                .sorted(Comparator.reverseOrder())
                .limit(count)
                .toList();
    }
}
