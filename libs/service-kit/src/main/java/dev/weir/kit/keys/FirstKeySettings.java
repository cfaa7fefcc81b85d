package dev.weir.kit.keys;

import io.smallrye.config.ConfigMapping;
import java.util.Optional;

/** The installation's first keys, named after their roles. Only alert-service needs them. */
@ConfigMapping(prefix = "weir.keys")
public interface FirstKeySettings {
    /** Posts events and profiles, and reads decisions. */
    Optional<String> gateway();

    /** Posts fingerprints. It is public, because pages hold it. */
    Optional<String> sdk();

    /** Changes policies and lists, and works on alerts. */
    Optional<String> analyst();

    /** May do everything. */
    Optional<String> admin();
}
