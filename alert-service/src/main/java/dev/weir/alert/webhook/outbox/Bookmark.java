package dev.weir.alert.webhook.outbox;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.weir.alert.webhook.endpoint.EndpointChange;
import dev.weir.model.log.Topic;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the work for an endpoint resumes.
 *
 * @param offsets for each partition of the decisions topic, the offset below which all is in the outbox
 * @param controlOffset likewise for the control topic; null if the endpoint hears of nothing there
 * @param referenceOffset likewise for the reference topic
 * @param quietUntil nothing is sent before this time
 */
public record Bookmark(
        String endpointId,
        Map<Integer, Long> offsets,
        @Nullable Long controlOffset,
        @Nullable Long referenceOffset,
        Instant quietUntil)
        implements OutboxRecord {
    public static final String KEY_PREFIX = "webhook-progress/";

    public Bookmark {
        requireNonNull(endpointId, "endpointId");
        requireNonNull(quietUntil, "quietUntil");
        offsets = Map.copyOf(offsets);
    }

    static Bookmark first(EndpointChange.Registered endpoint) {
        return new Bookmark(
                endpoint.endpointId(),
                endpoint.from(),
                endpoint.controlFrom(),
                endpoint.referenceFrom(),
                Instant.EPOCH);
    }

    static Bookmark of(String endpointId, Map<Lane, Long> positions, Instant quietUntil) {
        Map<Integer, Long> ofDecisions = positions.entrySet().stream()
                .filter(position -> position.getKey().topic() == Topic.DECISIONS)
                .collect(toMap(position -> position.getKey().partition(), Map.Entry::getValue));
        return new Bookmark(
                endpointId, ofDecisions, positions.get(Lane.CONTROL), positions.get(Lane.REFERENCE), quietUntil);
    }

    public static String key(String endpointId) {
        return KEY_PREFIX + endpointId;
    }

    @Override
    public String key() {
        return key(endpointId);
    }

    Map<Lane, Long> positions() {
        Map<Lane, Long> positions = new HashMap<>();
        offsets.forEach((partition, offset) -> positions.put(new Lane(Topic.DECISIONS, partition), offset));
        if (controlOffset != null) {
            positions.put(Lane.CONTROL, controlOffset);
        }
        if (referenceOffset != null) {
            positions.put(Lane.REFERENCE, referenceOffset);
        }
        return positions;
    }
}
