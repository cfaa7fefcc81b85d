package dev.weir.model.event;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.weir.model.json.Json;
import dev.weir.model.json.Scalars;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A transaction or any other event, in normal form. {@link EventReader} makes one from a caller's JSON. */
public record Event(
        String type,
        String id,
        @Nullable BigDecimal amount,
        @Nullable String currency,
        @Nullable BigDecimal baseAmount,
        @Nullable String userId,
        @Nullable String deviceId,
        @Nullable String visitorId,
        @Nullable String ip,
        @Nullable String cardId,
        @Nullable String email,
        @Nullable String merchantId,
        @Nullable String emailDomain,
        @Nullable String bin,
        @Nullable String country,
        @Nullable String transactionId,
        @Nullable Instant occurredAt,
        @Nullable Geo geo,
        Map<String, Object> attributes) {
    public static final String TRANSACTION = "transaction";

    /** Sent to see that the whole pipeline works. No rule applies to it, and it makes no alert or webhook. */
    public static final String PROBE_TYPE = "weir.probe";

    private static final int CONTENT_HASH_BYTES = 16;

    public Event {
        requireNonNull(type, "type");
        requireNonNull(id, "id");
        Scalars.requireOrdinary(amount);
        Scalars.requireOrdinary(baseAmount);
        attributes = Scalars.normal(attributes);
    }

    public EventKey key() {
        return new EventKey(type, id);
    }

    @JsonIgnore
    public boolean isProbe() {
        return type.equals(PROBE_TYPE);
    }

    public Event withGeo(@Nullable Geo found) {
        return with(occurredAt, found, attributes);
    }

    /** History keeps no attributes. */
    public Event withoutAttributes() {
        return attributes.isEmpty() ? this : with(occurredAt, geo, Map.of());
    }

    /** Equal for a retry: it covers the caller's fields, apart from the caller's clock. */
    public String contentHash() {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(Json.bytes(with(null, null, attributes)));
            return HexFormat.of().formatHex(Arrays.copyOf(digest, CONTENT_HASH_BYTES));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private Event with(@Nullable Instant newOccurredAt, @Nullable Geo newGeo, Map<String, Object> newAttributes) {
        return new Event(
                type,
                id,
                amount,
                currency,
                baseAmount,
                userId,
                deviceId,
                visitorId,
                ip,
                cardId,
                email,
                merchantId,
                emailDomain,
                bin,
                country,
                transactionId,
                newOccurredAt,
                newGeo,
                newAttributes);
    }
}
