package dev.weir.alert.review.lookup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.label.Aftermath;
import dev.weir.model.decision.Decision;
import dev.weir.model.decision.ModelScore;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.Event;
import dev.weir.model.event.Ignored;
import dev.weir.model.event.Label;
import dev.weir.model.fingerprint.FingerprintMatch;
import dev.weir.model.json.Json;
import dev.weir.model.list.ListKey;
import dev.weir.model.outcome.Link;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * An event in the ledger. With the status "decided" it is the latest revision of a {@link Decision}. With "imported" it
 * has only its type, id, time, event, link and label.
 */
public record LedgerEvent(
        String type,
        String id,
        Instant time,
        @Schema(enumeration = {"decided", "imported"}) String status,
        @Nullable Integer revision,
        @Nullable Verdict verdict,
        @Nullable Integer score,
        @Nullable List<String> actions,
        @Nullable Long policyVersion,
        @Nullable Long merchantPolicyVersion,
        @Nullable Integer merchantScore,
        @Nullable List<Decision.Reason> reasons,
        @Nullable List<Decision.Reason> shadow,
        @Nullable List<Decision.Skipped> skipped,
        @Nullable FingerprintMatch fingerprint,
        @Nullable List<ListKey> lists,
        @Nullable Map<String, Object> features,
        @Nullable Map<String, Object> merchantFeatures,
        @Nullable Map<String, ModelScore> models,
        @Nullable Map<String, Object> profile,
        Event event,
        @Nullable Link link,
        @Nullable Boolean linked,
        @Nullable Label label,
        @Nullable Instant labelTime,
        @Nullable List<Ignored> ignored,
        @Nullable Boolean truncated,
        @Nullable Boolean erased) {

    public static LedgerEvent of(EventQueries.Opened stored) {
        ObjectNode json = Json.read(stored.json(), ObjectNode.class);
        json.setAll(
                Json.MAPPER.<ObjectNode>valueToTree(Aftermath.of(stored.row().labels())));
        return Json.MAPPER.convertValue(json, LedgerEvent.class);
    }
}
