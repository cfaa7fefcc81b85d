package dev.weir.kit.keys;

import io.smallrye.config.ConfigMapping;
import java.util.Optional;

/** How card numbers are protected. */
@ConfigMapping(prefix = "weir.card")
public interface CardSettings {
    /** The key of the hash that replaces card numbers. ingest-service and alert-service need it. It never changes. */
    Optional<String> hashKey();
}
