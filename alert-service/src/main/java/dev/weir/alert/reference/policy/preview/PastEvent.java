package dev.weir.alert.reference.policy.preview;

import dev.weir.model.decision.Decision;
import dev.weir.model.decision.Verdict;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.fingerprint.FingerprintMatch;
import java.util.List;
import java.util.Map;

/**
 * What the ledger knows of an event, for trying another version of one policy on it.
 *
 * @param decision its latest revision
 * @param fingerprints of each of its revisions, oldest first
 * @param gathered the features that this policy had at the time
 * @param floor the verdict of the event's other policy, the merchant's or the installation's, which stays as it was
 * @param ownsProfile whether its profile was its merchant's own
 */
record PastEvent(
        Decision decision,
        List<FingerprintMatch> fingerprints,
        Map<String, FeatureDefinition> gathered,
        Verdict floor,
        boolean ownsProfile) {}
