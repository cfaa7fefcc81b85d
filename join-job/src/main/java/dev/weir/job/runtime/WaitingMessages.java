package dev.weir.job.runtime;

import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.model.log.Input;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Messages on the heap, by millisecond and then by key. */
final class WaitingMessages {
    /** A fingerprint is small, and in a catch-up its topic is the one that runs ahead. */
    static final int FINGERPRINTS_PER_MESSAGE = 5;

    private final TreeMap<Long, Map<String, List<Message>>> byTime = new TreeMap<>();
    private int count;
    private int fingerprints;

    void add(Message message) {
        byTime.computeIfAbsent(message.timeMillis(), time -> new LinkedHashMap<>())
                .computeIfAbsent(message.key(), key -> new ArrayList<>(2))
                .add(message);
        count(message, 1);
    }

    int count() {
        return count;
    }

    boolean takeMoreRoomThan(int messages) {
        return (count - fingerprints - messages) * FINGERPRINTS_PER_MESSAGE + fingerprints > 0;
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
        moment.values().forEach(this::uncount);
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
        uncount(ofKey);
        return ofKey;
    }

    private void uncount(List<Message> messages) {
        messages.forEach(message -> count(message, -1));
    }

    private void count(Message message, int sign) {
        count += sign;
        if (message.body() instanceof Body.Arrived arrived && arrived.input() instanceof Input.FingerprintPosted) {
            fingerprints += sign;
        }
    }
}
