package dev.weir.alert.webhook.api;

import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The only time that a secret is shown. A chat has none of Weir's making. */
public record EndpointSecret(String id, @Nullable String secret, Instant time) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int SECRET_BYTES = 32;

    static String random() {
        return "whsec_" + Base64.getEncoder().encodeToString(randomBytes(SECRET_BYTES));
    }

    static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
