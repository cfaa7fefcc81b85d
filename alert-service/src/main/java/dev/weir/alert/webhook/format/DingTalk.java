package dev.weir.alert.webhook.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.alert.webhook.net.Answer;
import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.TargetUrl;
import dev.weir.model.json.Json;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** DingTalk's custom bots. The signature is in the query, and an error comes as "errcode" inside a 200. */
final class DingTalk implements Dialect {
    /** A bot that passes 20 messages a minute is silenced for this long. */
    private static final Duration PENALTY = Duration.ofMinutes(10);

    private static final ErrorCodes CODES = new ErrorCodes(
            "errcode",
            Map.of(
                    130101, new Result(Result.Kind.THROTTLED, "sent too fast", PENALTY),
                    410100, new Result(Result.Kind.THROTTLED, "sent too fast", PENALTY),
                    310000, Result.failed("the bot's secret, keywords or address list refused the message"),
                    400013, ErrorCodes.gone("the group was disbanded"),
                    400101, ErrorCodes.gone("the access token does not exist"),
                    400102, ErrorCodes.gone("the bot is switched off"),
                    400106, ErrorCodes.gone("the bot is not in the group")));

    @Override
    public Post write(Letter letter, Destination destination, Instant now) {
        TargetUrl url = destination.url();
        if (!destination.secrets().isEmpty()) {
            String secret = destination.secrets().get(0);
            String signature = Hmac.base64(secret, now.toEpochMilli() + "\n" + secret);
            url = url.withParameters(
                    "timestamp=" + now.toEpochMilli() + "&sign=" + URLEncoder.encode(signature, UTF_8));
        }
        return new Post(
                url, Map.of(), Json.text(Map.of("msgtype", "text", "text", Map.of("content", ChatText.of(letter)))));
    }

    @Override
    public Result read(Answer.Replied reply, Result byStatus) {
        return CODES.read(reply, byStatus);
    }
}
