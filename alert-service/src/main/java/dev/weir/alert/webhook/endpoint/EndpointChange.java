package dev.weir.alert.webhook.endpoint;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeId;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.weir.alert.webhook.format.Format;
import dev.weir.model.json.Times;
import dev.weir.model.log.Wire;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A change to an endpoint, or something done with it by hand, on the control topic. Each has a key of its own, so the audit log keeps it, and each sets
 * only its own part of the endpoint, so a rotation and a 410 at the same moment cannot undo one another.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = Wire.KIND)
@JsonSubTypes({
    @JsonSubTypes.Type(value = EndpointChange.Registered.class, name = EndpointChange.Registered.PLAIN),
    @JsonSubTypes.Type(value = EndpointChange.Registered.class, name = EndpointChange.Registered.OF_A_MERCHANT),
    @JsonSubTypes.Type(value = EndpointChange.Rotated.class, name = "webhook-rotated.v1"),
    @JsonSubTypes.Type(value = EndpointChange.OverlapEnded.class, name = "webhook-overlap-ended.v1"),
    @JsonSubTypes.Type(value = EndpointChange.Tested.class, name = "webhook-tested.v1"),
    @JsonSubTypes.Type(value = EndpointChange.Redelivered.class, name = "webhook-redelivered.v1"),
    @JsonSubTypes.Type(value = EndpointChange.Enabled.class, name = "webhook-enabled.v1"),
    @JsonSubTypes.Type(value = EndpointChange.Disabled.class, name = "webhook-disabled.v1"),
    @JsonSubTypes.Type(value = EndpointChange.Deleted.class, name = "webhook-deleted.v1")
})
public sealed interface EndpointChange {
    String KEY_PREFIX = "webhook/";

    String endpointId();

    String actor();

    /** A name for the audit log, such as "webhook.registered". */
    String action();

    /** A few words that are safe to show. */
    String summary();

    default String newKey() {
        return KEY_PREFIX + endpointId() + "/" + UUID.randomUUID();
    }

    /**
     * A new endpoint.
     *
     * @param merchantId the one merchant that it hears of; null if it hears of all
     * @param from for each partition of the decisions topic, the first offset that the endpoint hears of
     * @param controlFrom likewise for the control topic; null if the endpoint hears of nothing there
     * @param referenceFrom likewise for the reference topic
     */
    record Registered(
            String endpointId,
            String actor,
            @Nullable String merchantId,
            Format format,
            String origin,
            @Nullable String description,
            Subscription subscription,
            String sealedUrl,
            @Nullable String sealedSecret,
            Map<Integer, Long> from,
            @Nullable Long controlFrom,
            @Nullable Long referenceFrom)
            implements EndpointChange {
        static final String PLAIN = "webhook-registered.v1";
        static final String OF_A_MERCHANT = "webhook-registered.v2";

        public Registered {
            requireNames(endpointId, actor);
            requireNonNull(format, "format");
            requireNonNull(origin, "origin");
            requireNonNull(subscription, "subscription");
            requireNonNull(sealedUrl, "sealedUrl");
            from = Map.copyOf(from);
        }

        /** A reader of version 1 would overlook the merchant, and send the endpoint everybody's decisions. */
        @JsonTypeId
        @JsonProperty(value = Wire.KIND, access = JsonProperty.Access.READ_ONLY)
        String kind() {
            return merchantId == null ? PLAIN : OF_A_MERCHANT;
        }

        @Override
        public String action() {
            return "webhook.registered";
        }

        @Override
        public String summary() {
            return format.jsonName() + " to " + origin + (merchantId == null ? "" : ", for the merchant " + merchantId);
        }
    }

    /** A new secret. The previous one signs as well until the given time. */
    record Rotated(
            String endpointId,
            String actor,
            String sealedSecret,
            @Nullable String sealedPrevious,
            Instant previousUntil)
            implements EndpointChange {
        public Rotated {
            requireNames(endpointId, actor);
            requireNonNull(sealedSecret, "sealedSecret");
            requireNonNull(previousUntil, "previousUntil");
        }

        @Override
        public String action() {
            return "webhook.rotated";
        }

        @Override
        public String summary() {
            return "new secret"
                    + (sealedPrevious == null ? "" : "; the previous one signs until " + Times.format(previousUntil));
        }
    }

    /** The previous secret signs no more. It names its rotation by the overlap's end, and so touches no later one. */
    record OverlapEnded(String endpointId, String actor, Instant previousUntil) implements EndpointChange {
        public OverlapEnded {
            requireNames(endpointId, actor);
            requireNonNull(previousUntil, "previousUntil");
        }

        @Override
        public String action() {
            return "webhook.overlap_ended";
        }

        @Override
        public String summary() {
            return "the previous secret no longer signs";
        }
    }

    /** For the audit log alone, as the delivery's own record is soon written over. */
    record Tested(String endpointId, String actor, String deliveryId) implements EndpointChange {
        public Tested {
            requireNames(endpointId, actor);
            requireNonNull(deliveryId, "deliveryId");
        }

        @Override
        public String action() {
            return "webhook.tested";
        }

        @Override
        public String summary() {
            return "queued the test " + deliveryId;
        }
    }

    /**
     * Likewise.
     *
     * @param about the message's type, and its event if it has one
     */
    record Redelivered(String endpointId, String actor, String deliveryId, String about) implements EndpointChange {
        public Redelivered {
            requireNames(endpointId, actor);
            requireNonNull(deliveryId, "deliveryId");
            requireNonNull(about, "about");
        }

        @Override
        public String action() {
            return "webhook.redelivered";
        }

        @Override
        public String summary() {
            return "queued " + deliveryId + " again: " + about;
        }
    }

    record Enabled(String endpointId, String actor) implements EndpointChange {
        public Enabled {
            requireNames(endpointId, actor);
        }

        @Override
        public String action() {
            return "webhook.enabled";
        }

        @Override
        public String summary() {
            return "enabled";
        }
    }

    record Disabled(String endpointId, String actor, String reason) implements EndpointChange {
        public Disabled {
            requireNames(endpointId, actor);
            requireNonNull(reason, "reason");
        }

        @Override
        public String action() {
            return "webhook.disabled";
        }

        @Override
        public String summary() {
            return "disabled: " + reason;
        }
    }

    record Deleted(String endpointId, String actor) implements EndpointChange {
        public Deleted {
            requireNames(endpointId, actor);
        }

        @Override
        public String action() {
            return "webhook.deleted";
        }

        @Override
        public String summary() {
            return "deleted";
        }
    }

    private static void requireNames(String endpointId, String actor) {
        requireNonNull(endpointId, "endpointId");
        requireNonNull(actor, "actor");
    }
}
