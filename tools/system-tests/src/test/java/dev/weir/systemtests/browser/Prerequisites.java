package dev.weir.systemtests.browser;

import static org.junit.jupiter.api.Assumptions.abort;

/** What a developer's machine may lack, and CI may not. */
public final class Prerequisites {
    private Prerequisites() {}

    /** Skips the test with this message, or fails it if CI=true. */
    public static void require(boolean present, String message) {
        if (present) {
            return;
        }
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            throw new AssertionError(message);
        }
        abort(message);
    }
}
