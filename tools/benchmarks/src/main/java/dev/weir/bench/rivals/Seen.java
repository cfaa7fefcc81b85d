package dev.weir.bench.rivals;

import static java.util.Objects.requireNonNullElse;

import dev.weir.model.event.Event;
import dev.weir.model.log.Input;
import java.math.BigDecimal;

/**
 * What the alternatives keep of a record. Flink serialises it as a POJO.
 *
 * @param key of a live payment; empty for a fingerprint, a tick or imported history
 */
public record Seen(long timeMillis, String key, String deviceId, String userId, String cardId, long cents, int risk) {

    public static Seen of(long timeMillis, Input input) {
        if (input instanceof Input.EventPosted posted) {
            return of(timeMillis, posted.event().key().text(), posted.event());
        }
        if (input instanceof Input.PastEventImported past) {
            return of(past.time().toEpochMilli(), "", past.event());
        }
        return input instanceof Input.FingerprintPosted posted
                ? new Seen(
                        timeMillis,
                        "",
                        posted.deviceId(),
                        "",
                        "",
                        0,
                        posted.fingerprint().riskScore())
                : new Seen(timeMillis, "", "", "", "", 0, 0);
    }

    public Seen joinedWith(Seen fingerprint) {
        return new Seen(timeMillis, key, deviceId, userId, cardId, cents, fingerprint.risk);
    }

    private static Seen of(long timeMillis, String key, Event event) {
        return new Seen(
                timeMillis,
                key,
                requireNonNullElse(event.deviceId(), ""),
                requireNonNullElse(event.userId(), ""),
                requireNonNullElse(event.cardId(), ""),
                requireNonNullElse(event.amount(), BigDecimal.ZERO)
                        .movePointRight(2)
                        .longValue(),
                0);
    }
}
