package dev.weir.alert.review.lookup;

import io.smallrye.config.ConfigMapping;
import java.time.Duration;
import java.util.Optional;

/** What the index keeps for each user, device, card and other entity. Each costs Redis memory. */
@ConfigMapping(prefix = "weir.entities")
public interface EntitySettings {
    /** How long an entity's decisions can be looked up by entity, if less than history. */
    Optional<Duration> span();
}
