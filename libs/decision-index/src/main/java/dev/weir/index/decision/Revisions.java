package dev.weir.index.decision;

import dev.weir.index.follow.Position;
import dev.weir.index.redis.RedisKeys;
import dev.weir.index.redis.RedisStore;
import dev.weir.index.redis.Reply;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Topic;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Where the first copy of each revision of one event lies on {@link Topic#DECISIONS}. */
public record Revisions(long timeMillis, NavigableMap<Integer, Position> positions) {
    static Revisions none(long timeMillis) {
        return new Revisions(timeMillis, new TreeMap<>());
    }

    public Position latest() {
        return positions.lastEntry().getValue();
    }

    Revisions with(int revision, Position position) {
        NavigableMap<Integer, Position> more = new TreeMap<>(positions);
        more.put(revision, position);
        return new Revisions(timeMillis, more);
    }

    /** The event's time, then revision, partition and offset for each revision, all apart by spaces. */
    String text() {
        StringBuilder text = new StringBuilder().append(timeMillis);
        positions.forEach((revision, at) -> text.append(' ')
                .append(revision)
                .append(' ')
                .append(at.partition())
                .append(' ')
                .append(at.offset()));
        return text.toString();
    }

    static Revisions parse(String text) {
        String[] numbers = text.split(" ", -1);
        NavigableMap<Integer, Position> positions = new TreeMap<>();
        for (int i = 1; i < numbers.length; i += 3) {
            positions.put(
                    Integer.parseInt(numbers[i]),
                    new Position(Integer.parseInt(numbers[i + 1]), Long.parseLong(numbers[i + 2])));
        }
        return new Revisions(Long.parseLong(numbers[0]), positions);
    }

    static Map<EventKey, Revisions> load(RedisStore redis, Collection<EventKey> keys) {
        List<EventKey> distinct = keys.stream().distinct().toList();
        List<Reply> replies =
                redis.getAll(distinct.stream().map(RedisKeys::revisions).toList());
        Map<EventKey, Revisions> found = new HashMap<>();
        for (int i = 0; i < distinct.size(); i++) {
            if (!replies.get(i).isNil()) {
                found.put(distinct.get(i), parse(replies.get(i).text()));
            }
        }
        return found;
    }
}
