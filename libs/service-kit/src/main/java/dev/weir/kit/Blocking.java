package dev.weir.kit;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** For threads that may block. */
public final class Blocking {
    private Blocking() {}

    /** Throws the future's own failure, so that callers can catch it by its type. */
    public static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
