package dev.weir.kit.geo;

import io.smallrye.config.ConfigMapping;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "weir.geo")
public interface GeoSettings {
    /**
     * Files in MaxMind's format, read into memory at start: country or city, ASN or ISP, and anonymous-IP databases.
     * Where two know the same fact, the first wins.
     */
    Optional<List<Path>> databases();
}
