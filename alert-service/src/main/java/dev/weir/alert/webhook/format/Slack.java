package dev.weir.alert.webhook.format;

import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.PostOutcome;
import dev.weir.model.json.Json;
import java.time.Instant;
import java.util.Map;
import java.util.Set;

/** Slack's incoming webhooks. The URL is the only credential, and an error is a status with one word as its body. */
final class Slack implements Dialect {
    private static final Set<String> GONE = Set.of(
            "channel_is_archived",
            "channel_not_found",
            "invalid_token",
            "no_active_hooks",
            "no_service",
            "no_service_id",
            "no_team",
            "team_disabled",
            "user_not_found");

    private static final Set<String> REFUSED =
            Set.of("action_prohibited", "invalid_payload", "posting_to_general_channel_denied");

    @Override
    public Post write(Letter letter, Destination destination, Instant now) {
        Map<String, Object> message = Map.of(
                "text", ChatText.of(letter).replace("&", "&amp;"),
                "mrkdwn", false,
                "unfurl_links", false,
                "unfurl_media", false);
        return new Post(destination.url(), Map.of(), Json.text(message));
    }

    @Override
    public Result read(PostOutcome.Replied reply, Result byStatus) {
        String word = reply.body().strip();
        if (!GONE.contains(word) && !REFUSED.contains(word)) {
            return byStatus;
        }
        return new Result(
                GONE.contains(word) ? Result.Kind.GONE : Result.Kind.FAILED,
                byStatus.detail() + ": " + word,
                byStatus.retryAfter());
    }
}
