package dev.weir.backtest.run;

import static java.util.Objects.requireNonNull;

import dev.weir.model.decision.Verdict;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.JobOutput.Facts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a stored decision says of its time, which the job is not asked again. The log cannot tell it for long, as
 * fingerprints expire, and replaced profiles and ended list entries are swept. All is null for an imported event.
 */
record AsDecided(
        @Nullable Verdict verdict,
        @Nullable FingerprintMatch fingerprint,
        @Nullable List<ListKey> lists,
        @Nullable Map<String, Object> profile,
        boolean erased) {

    boolean wentThrough() {
        return verdict == null || verdict == Verdict.ALLOW;
    }

    Facts restoredIn(Facts computed) {
        return verdict == null
                ? computed
                : computed.withOnly(requireNonNull(fingerprint))
                        .withReferenceData(requireNonNull(lists), requireNonNull(profile));
    }
}
