package dev.weir.alert.webhook.format;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.PostOutcome;
import dev.weir.alert.webhook.net.TargetUrl;
import java.time.Instant;
import java.util.Locale;

/** The kinds of receiver. */
public enum Format {
    STANDARD,
    SLACK,
    DINGTALK,
    FEISHU;

    /** A chat service understands only its own format, so its URL implies it. */
    public static Format usualFor(TargetUrl url) {
        return switch (url.host()) {
            case "hooks.slack.com" -> url.path().startsWith("/services/") ? SLACK : STANDARD;
            case "oapi.dingtalk.com" -> DINGTALK;
            case "open.feishu.cn", "open.larksuite.com" -> FEISHU;
            default -> STANDARD;
        };
    }

    @JsonValue
    public String jsonName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isChat() {
        return this != STANDARD;
    }

    /** Such a service makes the signing secret itself, and the user passes it on. */
    public boolean takesSecret() {
        return this == DINGTALK || this == FEISHU;
    }

    public Post write(Letter letter, Destination destination, Instant now) {
        return dialect().write(letter, destination, now);
    }

    public Result read(PostOutcome answer, Instant now) {
        if (answer instanceof PostOutcome.Replied reply) {
            Result byStatus = new Result(
                    kind(reply.status()), "HTTP " + reply.status(), RetryAfter.parse(reply.retryAfter(), now));
            return dialect().read(reply, byStatus);
        }
        return Result.failed(((PostOutcome.Unreachable) answer).cause());
    }

    private static Result.Kind kind(int status) {
        return switch (status) {
            case 410 -> Result.Kind.GONE;
            case 429 -> Result.Kind.THROTTLED;
            default -> status / 100 == 2 ? Result.Kind.DELIVERED : Result.Kind.FAILED;
        };
    }

    private Dialect dialect() {
        return switch (this) {
            case STANDARD -> new StandardWebhooks();
            case SLACK -> new Slack();
            case DINGTALK -> new DingTalk();
            case FEISHU -> new Feishu();
        };
    }
}
