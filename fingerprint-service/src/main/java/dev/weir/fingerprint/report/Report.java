package dev.weir.fingerprint.report;

import dev.weir.fingerprint.score.Signals;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A posted fingerprint, in normal form.
 *
 * @param evidence every signal that was sent, known or not
 */
record Report(
        String deviceId,
        @Nullable String visitorId,
        @Nullable String version,
        @Nullable Instant collectedAt,
        @Nullable Integer riskScore,
        @Nullable String ip,
        Signals signals,
        Map<String, Object> evidence) {}
