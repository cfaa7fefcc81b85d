package dev.weir.alert.webhook.format;

import static java.util.stream.Collectors.joining;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.PostOutcome;
import dev.weir.model.decision.Decision;
import dev.weir.model.json.Json;
import java.time.Instant;
import java.util.Map;

/** https://www.standardwebhooks.com. A retry has the same id and body, and a new timestamp and signature. */
final class StandardWebhooks implements Dialect {

    record Payload(Notice.Type type, Instant timestamp, Object data) {}

    @Override
    public Post write(Letter letter, Destination destination, Instant now) {
        Notice notice = letter.shown().get(0);
        Decision decision = notice.decision();
        Object data = decision == null ? Map.of("id", notice.id()) : decision;
        String body = Json.text(new Payload(notice.type(), notice.time(), data));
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

    private static String sign(String secret, String id, Instant now, String body) {
        try {
            return new Webhook(secret).sign(id, now.getEpochSecond(), body);
        } catch (EmptyWebhookSecretException | WebhookSigningException e) {
            throw new IllegalStateException(e);
        }
    }
}
