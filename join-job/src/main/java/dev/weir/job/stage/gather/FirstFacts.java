package dev.weir.job.stage.gather;

import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.MerchantNames;
import dev.weir.job.runtime.message.Message;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.json.JsonBudget;
import dev.weir.model.list.ListKey;
import dev.weir.model.log.Engine;
import dev.weir.model.log.JobOutput.Facts;
import dev.weir.model.log.MerchantFacts;
import dev.weir.model.log.Topic;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Puts the parts of an event together, into a record that Kafka is sure to take. One that it refused would stop the job. */
final class FirstFacts {
    /** Past this, each list keeps one entry of each owner, which is all that a rule needs. */
    private static final int MAX_LIST_ENTRIES = 1_000;

    /** Half a record. Hundreds of rows of last, each with many attributes, can fill it. */
    private static final int MAX_FEATURES_BYTES = Topic.MAX_RECORD_BYTES / 2;

    private FirstFacts() {}

    static Facts of(Body.Admitted admitted, long timeMillis, List<Message> parts) {
        List<ListKey> lists = new ArrayList<>(admitted.lists());
        Map<String, Object> features = new TreeMap<>(admitted.listed());
        Map<String, Object> profile = Map.of();
        FingerprintMatch fingerprint = FingerprintMatch.none(FingerprintMatch.Status.MISSING);
        for (Message part : parts) {
            if (part.body() instanceof Body.Found found) {
                lists.addAll(found.lists());
                features.putAll(found.features());
                profile = found.profile().isEmpty() ? profile : found.profile();
                fingerprint = found.fingerprint() == null ? fingerprint : found.fingerprint();
            }
        }
        lists.sort(ListKey.ORDER);
        Set<List<Object>> listed = new HashSet<>();
        List<ListKey> kept = lists.size() <= MAX_LIST_ENTRIES
                ? lists
                : lists.stream()
                        .filter(entry -> listed.add(List.of(entry.list(), entry.merchantId() == null)))
                        .toList();

        List<String> uncomputed = new ArrayList<>(admitted.uncomputed());
        // The merchant's features come last, so they never take the room of the installation's.
        JsonBudget budget = new JsonBudget(MAX_FEATURES_BYTES);
        features.forEach((name, value) -> {
            if (value instanceof List && !budget.takes(value)) {
                uncomputed.add(name);
            }
        });
        uncomputed.forEach(features::remove);
        MerchantFacts merchant =
                admitted.merchant() == null ? null : takeMerchants(admitted.merchant(), features, uncomputed);
        return new Facts(
                admitted.event(),
                admitted.link(),
                admitted.contentHash(),
                timeMillis,
                admitted.policyVersion(),
                List.of(fingerprint),
                kept,
                features,
                profile,
                admitted.ignored(),
                uncomputed,
                budget.isExceeded() || kept.size() < lists.size(),
                Engine.VERSION,
                merchant,
                List.of());
    }

    /** Leaves the installation's in the map and the list. */
    private static MerchantFacts takeMerchants(
            MerchantFacts asked, Map<String, Object> features, List<String> uncomputed) {
        Map<String, Object> own = new TreeMap<>();
        features.forEach((name, value) -> {
            if (MerchantNames.isMerchants(name)) {
                own.put(MerchantNames.inPolicy(name), value);
            }
        });
        List<String> lacking = uncomputed.stream()
                .filter(MerchantNames::isMerchants)
                .map(MerchantNames::inPolicy)
                .toList();
        features.keySet().removeIf(MerchantNames::isMerchants);
        uncomputed.removeIf(MerchantNames::isMerchants);
        return new MerchantFacts(asked.policyVersion(), own, lacking, asked.ownsProfile());
    }
}
