package dev.weir.kit;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithParentName;
import java.util.List;
import java.util.Optional;

/** What callers send when they have no id. A change holds from the next start. */
@ConfigMapping(prefix = "weir.placeholders")
public interface PlaceholderSettings {
    /** Values that count as absent in any entity, beside the built-in ones. */
    @WithParentName
    Optional<List<String>> values();
}
