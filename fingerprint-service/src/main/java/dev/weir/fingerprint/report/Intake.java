package dev.weir.fingerprint.report;

import dev.weir.fingerprint.score.Assessment;
import dev.weir.fingerprint.score.Assessor;
import dev.weir.fingerprint.score.Reporter;
import dev.weir.kit.http.ProblemException;
import dev.weir.model.event.Geo;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input.FingerprintPosted;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a report into its record. All that the clock and the databases say is fixed here, for any replay. */
final class Intake {
    static final int MAX_PUBLIC_SIGNAL_BYTES = 512;

    private final Assessor assessor;
    private final Function<String, @Nullable Geo> geoOfIp;

    Intake(Assessor assessor, Function<String, @Nullable Geo> geoOfIp) {
        this.assessor = assessor;
        this.geoOfIp = geoOfIp;
    }

    FingerprintPosted recordOf(Report report, Reporter reporter) {
        String ip = report.ip();
        Map<String, Object> evidence = report.evidence();
        if (reporter instanceof Reporter.Device device) {
            refuseIfGiven("riskScore", report.riskScore());
            refuseIfGiven("ip", ip);
            ip = device.ip();
            evidence = publicPart(evidence);
        }
        Geo geo = ip == null ? null : geoOfIp.apply(ip);
        Assessment assessment = assessor.assess(report.signals(), report.collectedAt(), reporter, geo);
        Integer givenScore = report.riskScore();
        int riskScore = givenScore == null ? assessment.riskScore() : givenScore;
        return new FingerprintPosted(
                report.deviceId(),
                new Fingerprint(riskScore, assessment.flagNames(), report.version(), report.visitorId(), geo),
                report.collectedAt(),
                evidence.isEmpty() ? null : evidence);
    }

    /** Anyone may post with the public key, so the log keeps only the scored signals, and only those that fit. */
    private static Map<String, Object> publicPart(Map<String, Object> signals) {
        Map<String, Object> kept = new HashMap<>();
        int roomBytes = MAX_PUBLIC_SIGNAL_BYTES;
        for (String name : SignalsReader.SCORED) {
            Object value = signals.get(name);
            int bytes = value == null ? 0 : Json.bytes(Map.of(name, value)).length;
            if (value != null && bytes <= roomBytes) {
                kept.put(name, value);
                roomBytes -= bytes;
            }
        }
        return kept;
    }

    private static void refuseIfGiven(String field, @Nullable Object value) {
        if (value != null) {
            throw ProblemException.forbidden(field, field + " may be given only with the gateway key");
        }
    }
}
