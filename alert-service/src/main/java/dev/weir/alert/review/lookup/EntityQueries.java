package dev.weir.alert.review.lookup;

import dev.weir.alert.index.Page;
import dev.weir.alert.index.Paging;
import dev.weir.alert.index.TimeOrder;
import dev.weir.alert.reference.lists.ListQueries;
import dev.weir.alert.review.EventAt;
import dev.weir.alert.review.ReviewIndex;
import dev.weir.index.decision.DecisionIndex;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;
import dev.weir.model.event.NormalForms;
import dev.weir.model.input.Fields;
import dev.weir.model.input.InvalidInputException;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Reads what is known of an entity. Values are in normal form, but for a search. */
@Singleton
public final class EntityQueries {
    private final ReviewIndex index;
    private final RedisStore redis;
    private final DecisionIndex pointers;
    private final DecisionQueries decisions;
    private final ListQueries lists;
    private final NormalForms forms;

    /** What an id names. */
    @Schema(name = "SearchHits")
    public record Hits(List<EntityHit> entities, List<EventAt> events) {}

    public record EntityHit(Field field, String value, long events) {}

    EntityQueries(
            ReviewIndex index,
            RedisStore redis,
            DecisionIndex pointers,
            DecisionQueries decisions,
            ListQueries lists,
            NormalForms forms) {
        this.index = index;
        this.redis = redis;
        this.pointers = pointers;
        this.decisions = decisions;
        this.lists = lists;
        this.forms = forms;
    }

    public EntityProfile profile(Field field, String value) {
        List<ListQueries.Match> listed = lists.matches(field, value);
        return index.read(() -> {
            List<String> ids = sortIds(field, value);
            boolean complete = ids.size() < LookupProjection.EVENTS_PER_ENTITY;
            return EntityProfile.of(field, value, own(field, value, ids), complete, listed);
        });
    }

    /** Latest revisions, newest first. */
    public Page<Decision> decisions(Field field, String value, Paging paging) {
        String after = paging.after();
        return index.read(() -> paging.page(
                sortIds(field, value).stream()
                        .filter(id -> after == null || id.compareTo(after) < 0)
                        .toList(),
                ids -> own(field, value, ids),
                EventAt::sortIdOf));
    }

    /** Tries the text as every kind of entity, and as the id of every recent type of event. */
    public Hits search(String text) {
        String id = Fields.identifier("q", text);
        return index.read(() -> new Hits(
                Field.ENTITIES.stream()
                        .flatMap(field -> asEntity(field, id).stream())
                        .toList(),
                asEvent(id)));
    }

    private Optional<EntityHit> asEntity(Field field, String text) {
        String value;
        try {
            value = forms.of(field, text);
        } catch (InvalidInputException notOfThisKind) {
            return Optional.empty();
        }
        long events = redis.call("ZCARD", RedisKeys.entity(field, value)).number();
        return events == 0 ? Optional.empty() : Optional.of(new EntityHit(field, value, events));
    }

    private List<EventAt> asEvent(String id) {
        List<EventKey> keys = redis.call("ZRANGE", RedisKeys.EVENT_TYPES, 0, -1).texts().stream()
                .map(type -> new EventKey(type, id))
                .toList();
        return pointers.revisions(keys).entrySet().stream()
                .map(found -> new EventAt(
                        found.getKey().type(),
                        id,
                        Instant.ofEpochMilli(found.getValue().timeMillis())))
                .sorted(Comparator.comparing(EventAt::type))
                .toList();
    }

    private List<String> sortIds(Field field, String value) {
        return redis.call("ZRANGE", RedisKeys.entity(field, value), 0, -1, "WITHSCORES").pairs().entrySet().stream()
                .map(event -> TimeOrder.id(event.getValue().number(), event.getKey()))
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    /** An id that history has forgotten may since have been given to somebody else's event. */
    private Stream<Decision> own(Field field, String value, List<String> sortIds) {
        return decisions.latest(sortIds).filter(decision -> value.equals(field.of(decision.event())));
    }
}
