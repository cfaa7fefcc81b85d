package dev.weir.alert.webhook.net;

import java.util.concurrent.CompletableFuture;

/** The connections to the endpoints. */
public interface Transport extends AutoCloseable {
    /** How many requests an endpoint gets at once. */
    int MAX_IN_FLIGHT = 16;

    @FunctionalInterface
    interface Factory {
        Transport open();
    }

    /** Returns at once. The future always completes, in bounded time, and never with an exception. */
    CompletableFuture<PostOutcome> send(Post post);

    @Override
    void close();
}
