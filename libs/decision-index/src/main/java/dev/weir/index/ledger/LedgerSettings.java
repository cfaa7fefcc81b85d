package dev.weir.index.ledger;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** The ledger's reach. */
@ConfigMapping(prefix = "weir.ledger")
public interface LedgerSettings {
    /** How long events stay, with their revisions and reviews. History counts instead, if it is longer. */
    @WithDefault("180d")
    Duration span();
}
