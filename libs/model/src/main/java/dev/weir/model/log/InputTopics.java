package dev.weir.model.log;

import java.util.UUID;

/** The topic and the Kafka key of each input. */
public final class InputTopics {
    private static final String TICK_KEY = "tick";

    private InputTopics() {}

    /** Ticks have no topic of their own: they go to all of {@link Topic#INPUTS}. */
    public static Topic topicOf(Input input) {
        if (input instanceof Input.EventPosted || input instanceof Input.PastEventImported) {
            return Topic.EVENTS;
        }
        return input instanceof Input.FingerprintPosted ? Topic.FINGERPRINTS : Topic.REFERENCE;
    }

    /**
     * On the compacted reference topic, plain ticks share a key and so vanish. Each change has a key of its own, as
     * does each floor, because a replay needs them all.
     */
    public static String keyOf(Input input) {
        if (input instanceof Input.EventPosted posted) {
            return posted.event().key().text();
        }
        if (input instanceof Input.PastEventImported past) {
            return past.event().key().text();
        }
        if (input instanceof Input.FingerprintPosted posted) {
            return posted.deviceId();
        }
        if (input instanceof Input.Tick tick) {
            return tick.floorMillis() == 0 ? TICK_KEY : TICK_KEY + "/" + tick.floorMillis();
        }
        return UUID.randomUUID().toString();
    }
}
