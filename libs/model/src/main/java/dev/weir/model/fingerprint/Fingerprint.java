package dev.weir.model.fingerprint;

import static java.util.Objects.requireNonNull;

import dev.weir.model.event.Geo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What decisions know of one report from a device. */
public record Fingerprint(
        int riskScore,
        List<String> flags,
        @Nullable String version,
        @Nullable String visitorId,
        @Nullable Geo geo) {
    public static final int MAX_RISK_SCORE = 100;

    public Fingerprint {
        if (riskScore < 0 || riskScore > MAX_RISK_SCORE) {
            throw new IllegalArgumentException("riskScore is out of range");
        }
        flags = List.copyOf(requireNonNull(flags, "flags"));
    }
}
