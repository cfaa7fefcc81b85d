package dev.weir.alert.reference.settings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithParentName;
import java.time.Duration;

/** The memory of the installation. */
@ConfigMapping(prefix = "weir.history")
public interface HistorySpan {
    /** How long events, their ids, decisions and alerts are kept, and so the longest window of a feature. */
    @WithParentName
    @WithDefault("31d")
    Duration length();
}
