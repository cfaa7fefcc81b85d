package dev.weir.job.order;

import dev.weir.job.message.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Messages on the heap, by millisecond and then by key. */
final class WaitingMessages {
    private final TreeMap<Long, Map<String, List<Message>>> byTime = new TreeMap<>();
    private int count;

    void add(Message message) {
        byTime.computeIfAbsent(message.timeMillis(), time -> new LinkedHashMap<>())
                .computeIfAbsent(message.key(), key -> new ArrayList<>(2))
                .add(message);
        count++;
    }

    int count() {
        return count;
    }

    /** The end of time if none waits. */
    long firstMillis() {
        return byTime.isEmpty() ? Long.MAX_VALUE : byTime.firstKey();
    }

    /** Removes one millisecond's messages, and gives them by key. */
    Map<String, List<Message>> take(long timeMillis) {
        Map<String, List<Message>> moment = byTime.remove(timeMillis);
        if (moment == null) {
            return Map.of();
        }
        moment.values().forEach(ofKey -> count -= ofKey.size());
        return moment;
    }

    Map<String, List<Message>> takeLast() {
        return take(byTime.lastKey());
    }

    List<Message> take(long timeMillis, String key) {
        Map<String, List<Message>> moment = byTime.get(timeMillis);
        List<Message> ofKey = moment == null ? null : moment.remove(key);
        if (ofKey == null) {
            return List.of();
        }
        count -= ofKey.size();
        return ofKey;
    }
}
