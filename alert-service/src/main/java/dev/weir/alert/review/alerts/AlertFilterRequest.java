package dev.weir.alert.review.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.ledger.events.EventFilter;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.decision.Verdict;
import dev.weir.model.event.NormalForms;
import dev.weir.model.json.Json;
import java.time.Instant;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The filters on alerts, as a query gives them, or the filter object of a bulk action. */
public record AlertFilterRequest(
        @RestQuery @Nullable AlertStatus status,
        @RestQuery @Nullable String rule,
        @RestQuery @Nullable String shadow,
        @RestQuery @Nullable Verdict verdict,
        @RestQuery @Nullable String type,
        @RestQuery @Nullable String assignee,
        @RestQuery @Nullable Boolean unassigned,
        @RestQuery @Nullable Instant from,
        @RestQuery @Nullable Instant until,
        @RestQuery @Nullable String userId,
        @RestQuery @Nullable String deviceId,
        @RestQuery @Nullable String visitorId,
        @RestQuery @Nullable String ip,
        @RestQuery @Nullable String cardId,
        @RestQuery @Nullable String email,
        @RestQuery @Nullable String merchantId,
        @RestQuery @Nullable String bin,
        @RestQuery @Nullable String country,
        @RestQuery @Nullable String emailDomain) {

    public EventFilter filter(NormalForms forms) {
        JsonNode given = Json.MAPPER.valueToTree(this);
        return AlertFilter.read(name -> given.optional(name).map(JsonNode::asText), forms);
    }
}
