package dev.weir.alert.webhook.format;

import java.time.Duration;

/**
 * What an answer means.
 *
 * @param detail fit for the delivery log: it never quotes the URL or a receiver's free text
 * @param retryAfter how long the receiver asked to be left alone, or zero
 */
public record Result(Kind kind, String detail, Duration retryAfter) {

    public enum Kind {
        DELIVERED,
        FAILED,
        /** The whole endpoint is to wait, not this delivery alone. */
        THROTTLED,
        /** The endpoint is to be disabled. */
        GONE
    }

    public static Result failed(String detail) {
        return new Result(Kind.FAILED, detail, Duration.ZERO);
    }
}
