package dev.weir.kit.redis;

/** The index cannot answer now: Redis or Kafka is away, or the index is behind. The message is safe to show. */
public final class IndexUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public IndexUnavailableException(String message) {
        super(message, null, false, false);
    }
}
