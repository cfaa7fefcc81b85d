package dev.weir.kit.redis;

import dev.weir.model.event.EventKey;

/** Every key that Weir keeps in Redis, apart from the webhooks' own. Kafka is the record; these are an index of it. */
public final class RedisKeys {
    /** A layout that an older release would misread takes a new prefix, and is rebuilt from Kafka. */
    public static final String PREFIX = "weir:v1:";

    /** The channel on which new revisions and conflicts are announced. */
    static final String OUTCOMES = PREFIX + "outcomes";
    /** Hash: each subtask's time, and the number of subtasks. */
    static final String PROGRESS = PREFIX + "progress";
    /** String: the number of the live policy. */
    public static final String POLICY_VERSION = PREFIX + "policy-version";
    /** String: how long history is kept, in milliseconds. */
    public static final String HISTORY_MILLIS = PREFIX + "history-millis";

    private RedisKeys() {}

    /** Hash: a follower's offsets, and the Redis server on which it last caught up. */
    static String follower(String name) {
        return PREFIX + "follower:" + name;
    }

    /** String: {@link Revisions}. There is one for each event, so the name is short. */
    static String revisions(EventKey key) {
        return PREFIX + "d:" + key.text();
    }

    /** String: one slot of the ring of recent bodies. */
    static String body(long slot) {
        return PREFIX + "body:" + slot;
    }

    static String pending(EventKey key) {
        return PREFIX + "pending:" + key.text();
    }

    /** Set: the content hashes that the job turned away under this id. */
    static String conflicts(EventKey key) {
        return PREFIX + "conflicts:" + key.text();
    }
}
