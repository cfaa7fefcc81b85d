package dev.weir.index.redis;

import dev.weir.kit.http.ProblemException;

/** Redis cannot answer now. The message is safe to show. */
public final class IndexUnavailableException extends ProblemException {
    private static final long serialVersionUID = 1L;

    public IndexUnavailableException(String message) {
        super(503, "index_unavailable", null, message);
    }
}
