package dev.weir.index.redis;

import dev.weir.index.decision.Revisions;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Field;

/** Every key that Weir keeps in Redis. Kafka is the record; these are an index of it. */
public final class RedisKeys {
    /** A layout that an older release would misread takes a new prefix, and is rebuilt from Kafka. */
    public static final String PREFIX = "weir:v1:";

    /** The channel on which new revisions and conflicts are announced. */
    public static final String OUTCOMES = PREFIX + "outcomes";
    /** Hash: what is known of each recent id, and the fields server, floor and bytes. An id holds a slash. */
    public static final String RECENT_EVENTS = PREFIX + "recent-events";
    /** Sorted set: the same ids, by their events' times. */
    public static final String RECENT_TIMES = PREFIX + "recent-times";
    /** Hash: each subtask's time, and the number of subtasks. */
    public static final String PROGRESS = PREFIX + "progress";
    /** String, which expires: written only to see that Redis takes writes. */
    static final String PROBE = PREFIX + "probe";

    /** String: the number of the live policy. */
    public static final String POLICY_VERSION = PREFIX + "policy-version";
    /** String: how long history is kept, in milliseconds. */
    public static final String HISTORY_MILLIS = PREFIX + "history-millis";

    /** Sorted set in text order: the newest events. */
    public static final String RECENT = PREFIX + "recent";
    /** Sorted set: the types of event most recently seen, by time. */
    public static final String EVENT_TYPES = PREFIX + "event-types";

    private RedisKeys() {}

    /** String: an alert's state, as JSON. */
    public static String alert(String alertId) {
        return PREFIX + "alert:" + alertId;
    }

    /** String: an alert's latest revision. */
    public static String alertBody(String alertId) {
        return PREFIX + "alert-body:" + alertId;
    }

    /** List: the offsets of what analysts did to an alert. */
    public static String alertActivity(String alertId) {
        return PREFIX + "alert-activity:" + alertId;
    }

    /** String: one action, which many alerts may share. */
    public static String alertAction(long offset) {
        return PREFIX + "alert-action:" + offset;
    }

    /** Sorted set in text order: the alerts with one value of a facet, such as a status or an entity. */
    public static String alerts(String facet, String value) {
        return PREFIX + "alerts:" + facet + ":" + value;
    }

    /** Sorted set: an entity's newest events, by time. */
    public static String entity(Field field, String value) {
        return PREFIX + "e:" + field.jsonName() + ":" + value;
    }

    /** Hash: the counters of one minute since the epoch. */
    public static String minute(long epochMinute) {
        return PREFIX + "minute:" + epochMinute;
    }

    /** Hash: a follower's offsets, and the Redis server on which it last caught up. */
    public static String follower(String name) {
        return PREFIX + "follower:" + name;
    }

    /** String: {@link Revisions}. There is one for each event, so the name is short. */
    public static String revisions(EventKey key) {
        return PREFIX + "d:" + key.text();
    }

    /** String: one slot of the ring of recent bodies. */
    public static String body(long slot) {
        return PREFIX + "body:" + slot;
    }

    public static String pending(EventKey key) {
        return PREFIX + "pending:" + key.text();
    }

    /** Set: the content hashes that the job turned away under this id. */
    public static String conflicts(EventKey key) {
        return PREFIX + "conflicts:" + key.text();
    }
}
