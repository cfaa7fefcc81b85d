package dev.weir.job.stage.entity.device;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.model.fingerprint.Fingerprint;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.fingerprint.FingerprintMatch.Status;
import dev.weir.model.json.Json;
import dev.weir.model.log.JoinSettings;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A device's fingerprints of the last hour that no later one equals or outdoes, oldest first. Scores fall along the
 * list, so it has at most 101 entries however many reports come. Its last entry is the latest fingerprint.
 */
final class Reports {
    /** Also the longest that the join can look back. */
    private static final long SPAN_MILLIS = JoinSettings.MAX_BOUND.toMillis();

    @SuppressWarnings("ArrayRecordComponent") // Nobody changes it or compares it.
    private record Report(long timeMillis, int score, byte[] json) {}

    private final Deque<Report> reports = new ArrayDeque<>(2);

    void read(Decoder in) {
        for (int left = in.integer(); left > 0; left--) {
            reports.add(new Report(in.number(), in.integer(), in.bytes()));
        }
    }

    Encoder write(Encoder out) {
        out.number(reports.size());
        reports.forEach(
                report -> out.number(report.timeMillis()).number(report.score()).bytes(report.json()));
        return out;
    }

    void add(long timeMillis, Fingerprint fingerprint) {
        reports.removeIf(old -> old.score() <= fingerprint.riskScore() || old.timeMillis() < timeMillis - SPAN_MILLIS);
        reports.add(new Report(timeMillis, fingerprint.riskScore(), Json.bytes(fingerprint)));
    }

    /** The riskiest since the bound, and of equals the latest. If there is none, it is awaited. */
    FingerprintMatch matchAt(long timeMillis, long beforeMillis) {
        if (reports.isEmpty() || timeMillis > knownUntilMillis()) {
            return FingerprintMatch.none(Status.AWAITED);
        }
        Report matched = riskiestSince(timeMillis - beforeMillis);
        Report shown = matched == null ? reports.getLast() : matched;
        return FingerprintMatch.of(
                matched == null ? Status.AWAITED : Status.MATCHED,
                Json.read(shown.json(), Fingerprint.class),
                shown.timeMillis() - timeMillis,
                maxScoreAt(timeMillis));
    }

    long knownUntilMillis() {
        return reports.getLast().timeMillis() + DeviceJoin.KNOWN_FOR.toMillis();
    }

    boolean isEmpty() {
        return reports.isEmpty();
    }

    void clear() {
        reports.clear();
    }

    private @Nullable Integer maxScoreAt(long timeMillis) {
        Report riskiest = riskiestSince(timeMillis - SPAN_MILLIS);
        return riskiest == null ? null : riskiest.score();
    }

    private @Nullable Report riskiestSince(long timeMillis) {
        for (Report report : reports) {
            if (report.timeMillis() >= timeMillis) {
                return report;
            }
        }
        return null;
    }
}
