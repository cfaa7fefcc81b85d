package dev.weir.kit;

import dev.weir.model.event.UserIds;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithParentName;

/** Whose user ids the events carry. A change holds from the next start. */
@ConfigMapping(prefix = "weir.user-ids")
public interface UserIdSettings {
    /** With per-merchant, one userId at two merchants is two people. */
    @WithParentName
    @WithDefault("shared")
    UserIds kind();
}
