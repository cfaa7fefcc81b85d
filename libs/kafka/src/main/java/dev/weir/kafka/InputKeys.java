package dev.weir.kafka;

import dev.weir.model.event.EventKey;
import dev.weir.model.log.Input;
import dev.weir.model.log.InputTopics;
import dev.weir.model.log.Topic;
import java.util.UUID;

/** The Kafka key of each input. */
public final class InputKeys {
    private static final String TICK_KEY = "tick";

    private InputKeys() {}

    /**
     * On the compacted topics, plain ticks share a key and so vanish. Each change has a key of its own, as
     * does each floor, because a replay needs them all.
     */
    public static String of(Input input) {
        EventKey event = InputTopics.keyOf(input);
        if (event != null && InputTopics.topicOf(input) == Topic.EVENTS) {
            return event.text();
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
