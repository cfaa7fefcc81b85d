package dev.weir.alert.webhook.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.PostOutcome;
import dev.weir.alert.webhook.net.TargetUrl;
import dev.weir.model.json.Json;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** DingTalk's custom bots. The signature is in the query, and an error comes as "errcode" inside a 200. */
final class DingTalk implements Dialect {
    /** A bot that passes 20 messages a minute is silenced for ten minutes. */
    private static final Result TOO_FAST = new Result(Result.Kind.THROTTLED, "sent too fast", Duration.ofMinutes(10));

    private static final Result NO_SUCH_BOT = ErrorCodes.gone("the URL does not lead to a bot");

    /** The service has changed its codes over the years, and sends some that its manual does not list. */
    private static final ErrorCodes CODES = new ErrorCodes(
            "errcode",
            Map.ofEntries(
                    entry(130101, TOO_FAST),
                    entry(410100, TOO_FAST),
                    entry(660026, TOO_FAST),
                    entry(300001, NO_SUCH_BOT),
                    entry(300005, NO_SUCH_BOT),
                    entry(400101, NO_SUCH_BOT),
                    entry(400013, ErrorCodes.gone("the group was disbanded")),
                    entry(400102, ErrorCodes.gone("the bot is switched off")),
                    entry(400106, ErrorCodes.gone("the bot is not in the group")),
                    entry(40035, Result.failed("the URL lacks its query")),
                    entry(310000, Result.failed("the bot's secret, keywords or address list refused the message"))));

    @Override
    public Post write(Letter letter, Destination destination, Instant now) {
        TargetUrl url = destination.url();
        if (!destination.secrets().isEmpty()) {
            String secret = destination.secrets().get(0);
            String signature = Dialect.signature(secret, now.toEpochMilli() + "\n" + secret);
            url = url.withParameters(
                    "timestamp=" + now.toEpochMilli() + "&sign=" + URLEncoder.encode(signature, UTF_8));
        }
        return new Post(
                url, Map.of(), Json.text(Map.of("msgtype", "text", "text", Map.of("content", ChatText.of(letter)))));
    }

    @Override
    public Result read(PostOutcome.Replied reply, Result byStatus) {
        return CODES.read(reply, byStatus);
    }
}
