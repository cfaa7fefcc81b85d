package dev.weir.alert.webhook.net;

import org.jspecify.annotations.Nullable;

/** What came of a {@link Post}. */
public sealed interface PostOutcome {

    /** The body may be cut short. */
    record Replied(int status, @Nullable String retryAfter, String body) implements PostOutcome {}

    /** The cause is in Weir's own words, because a library's message may quote the URL. */
    record Unreachable(String cause) implements PostOutcome {}
}
