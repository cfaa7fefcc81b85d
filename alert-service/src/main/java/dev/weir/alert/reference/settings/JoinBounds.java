package dev.weir.alert.reference.settings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** The interval in which an event joins its device's fingerprints. A change holds from the next start. */
@ConfigMapping(prefix = "weir.join")
public interface JoinBounds {
    /** How long before an event a fingerprint still matches. At most an hour. */
    @WithDefault("5s")
    Duration before();

    /** How long after an event a fingerprint still revises its decision. At most an hour. */
    @WithDefault("5s")
    Duration after();
}
