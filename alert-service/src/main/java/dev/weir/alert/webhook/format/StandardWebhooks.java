package dev.weir.alert.webhook.format;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.PostOutcome;
import dev.weir.ledger.review.AlertStatus;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Label;
import dev.weir.model.json.Json;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** https://www.standardwebhooks.com. A retry has the same id and body, and a new timestamp and signature. */
final class StandardWebhooks implements Dialect {

    record Payload(Notice.Type type, Instant timestamp, Object data) {}

    /** Its status may also be open, which the ledger shows as no resolution. */
    record Resolution(AlertStatus status, Instant time) {}

    record Reviewed(
            @JsonUnwrapped Decision decision,
            Resolution resolution,
            @Nullable Label label) {}

    @Override
    public Post write(Letter letter, Destination destination, Instant now) {
        Notice notice = letter.shown().get(0);

        String body = Json.text(new Payload(notice.type(), notice.time(), data(notice)));
        String signatures = destination.secrets().stream()
                .map(secret -> sign(secret, notice.id(), now, body))
                .collect(joining(" "));
        return new Post(
                destination.url(),
                Map.of(
                        "webhook-id", notice.id(),
                        "webhook-timestamp", String.valueOf(now.getEpochSecond()),
                        "webhook-signature", signatures),
                body);
    }

    @Override
    public Result read(PostOutcome.Replied reply, Result byStatus) {
        return byStatus;
    }

    private static Object data(Notice notice) {
        if (notice.braked() != null) {
            return notice.braked();
        }
        Decision decision = notice.decision();
        if (decision == null) {
            return Map.of("id", notice.id());
        }
        Notice.Resolved resolved = notice.resolved();
        return resolved == null
                ? decision
                : new Reviewed(
                        decision,
                        new Resolution(resolved.status(), notice.time()),
                        resolved.label() == Label.UNKNOWN ? null : resolved.label());
    }

    private static String sign(String secret, String id, Instant now, String body) {
        try {
            return new Webhook(secret).sign(id, now.getEpochSecond(), body);
        } catch (EmptyWebhookSecretException | WebhookSigningException e) {
            throw new IllegalStateException(e);
        }
    }
}
