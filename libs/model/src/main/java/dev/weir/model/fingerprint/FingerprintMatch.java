package dev.weir.model.fingerprint;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.model.event.Geo;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The result of the join for one revision. Unless it is matched, the other fields describe the device's last known
 * fingerprint, and are null if there is none.
 *
 * @param offsetMs the fingerprint's time minus the event's
 * @param maxRiskScore the device's highest score from an hour before the event up to this revision, if it has one
 */
public record FingerprintMatch(
        Status status,
        @Nullable Long offsetMs,
        @Nullable Integer riskScore,
        @Nullable Integer maxRiskScore,
        @Nullable String version,
        @Nullable List<String> flags,
        @Nullable String visitorId,
        @Nullable Geo geo) {

    public enum Status {
        MATCHED,
        AWAITED,
        MISSING;

        @JsonValue
        public String jsonName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public FingerprintMatch {
        requireNonNull(status, "status");
    }

    public static FingerprintMatch none(Status status) {
        return new FingerprintMatch(status, null, null, null, null, null, null, null);
    }

    public static FingerprintMatch of(Status status, Fingerprint seen, long offsetMs, @Nullable Integer maxRiskScore) {
        return new FingerprintMatch(
                status,
                offsetMs,
                seen.riskScore(),
                maxRiskScore,
                seen.version(),
                seen.flags(),
                seen.visitorId(),
                seen.geo());
    }

    public FingerprintMatch withStatus(Status next) {
        return new FingerprintMatch(next, offsetMs, riskScore, maxRiskScore, version, flags, visitorId, geo);
    }
}
