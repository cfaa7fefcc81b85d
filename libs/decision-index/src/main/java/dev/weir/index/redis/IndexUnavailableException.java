package dev.weir.index.redis;

import dev.weir.kit.http.ProblemException;

/** The index cannot answer now: Redis or Kafka is away, or the index is behind. The message is safe to show. */
public final class IndexUnavailableException extends ProblemException {
    private static final long serialVersionUID = 1L;

    public IndexUnavailableException(String message) {
        super(503, "index_unavailable", null, message);
    }
}
