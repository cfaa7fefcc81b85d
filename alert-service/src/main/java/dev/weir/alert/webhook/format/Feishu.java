package dev.weir.alert.webhook.format;

import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.PostOutcome;
import dev.weir.model.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Feishu's and Lark's custom bots. The signature is in the body, and an error comes as "code" inside a 200. */
final class Feishu implements Dialect {
    private static final Result TOO_FAST = new Result(Result.Kind.THROTTLED, "sent too fast", Duration.ofMinutes(1));

    private static final ErrorCodes CODES = new ErrorCodes(
            "code",
            Map.of(
                    // Weir's messages are well formed, so the other meanings of 9499 and 19001 do not arise.
                    9499, TOO_FAST,
                    11232, TOO_FAST,
                    19001, ErrorCodes.gone("the URL does not lead to a bot"),
                    19007, ErrorCodes.gone("the bot is switched off, or not in the group"),
                    19021, Result.failed("the secret is wrong, or the clock is over an hour off"),
                    19022, Result.failed("the bot does not allow this address"),
                    19024, Result.failed("the message lacks the bot's keywords")));

    @Override
    public Post write(Letter letter, Destination destination, Instant now) {
        Map<String, Object> message = new HashMap<>();
        message.put("msg_type", "text");
        message.put("content", Map.of("text", ChatText.of(letter)));
        if (!destination.secrets().isEmpty()) {
            // Unlike DingTalk, Feishu takes this text as the key, and signs nothing with it.
            String key = now.getEpochSecond() + "\n" + destination.secrets().get(0);
            message.put("timestamp", String.valueOf(now.getEpochSecond()));
            message.put("sign", Dialect.signature(key, ""));
        }
        return new Post(destination.url(), Map.of(), Json.text(message));
    }

    @Override
    public Result read(PostOutcome.Replied reply, Result byStatus) {
        return CODES.read(reply, byStatus);
    }
}
