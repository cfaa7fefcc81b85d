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
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        return with(field -> field.of(this), occurredAt, found, attributes);
    }

    public Event withCardId(String card) {
        return with(field -> field == Field.CARD_ID ? card : field.of(this), occurredAt, geo, attributes);
    }

    /** Also without what was derived from those fields. */
    public Event without(List<Ignored> ignored) {
        if (ignored.isEmpty()) {
            return this;
        }
        Set<Field> gone = EnumSet.noneOf(Field.class);
        ignored.forEach(one -> gone.add(one.field()));
        if (gone.contains(Field.EMAIL)) {
            gone.add(Field.EMAIL_DOMAIN);
        }
        Geo place = gone.contains(Field.IP) ? null : geo;
        return with(field -> gone.contains(field) ? null : field.of(this), occurredAt, place, attributes);
    }

    /** History keeps no attributes. */
    public Event withoutAttributes() {
        return attributes.isEmpty() ? this : with(field -> field.of(this), occurredAt, geo, Map.of());
    }

    /** Equal for a retry: it covers the caller's fields, apart from the caller's clock. */
    public String contentHash() {
        try {
            Event content = with(field -> field.of(this), null, null, attributes);
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(Json.bytes(content));
            return HexFormat.of().formatHex(Arrays.copyOf(digest, CONTENT_HASH_BYTES));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private interface FieldValues {
        @Nullable
        String of(Field field);
    }

    private Event with(
            FieldValues values,
            @Nullable Instant newOccurredAt,
            @Nullable Geo newGeo,
            Map<String, Object> newAttributes) {
        return new Event(
                type,
                id,
                amount,
                currency,
                baseAmount,
                values.of(Field.USER_ID),
                values.of(Field.DEVICE_ID),
                values.of(Field.VISITOR_ID),
                values.of(Field.IP),
                values.of(Field.CARD_ID),
                values.of(Field.EMAIL),
                values.of(Field.MERCHANT_ID),
                values.of(Field.EMAIL_DOMAIN),
                bin,
                country,
                transactionId,
                newOccurredAt,
                newGeo,
                newAttributes);
    }
}
