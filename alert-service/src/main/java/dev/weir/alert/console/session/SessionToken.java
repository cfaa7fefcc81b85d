package dev.weir.alert.console.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.kit.keys.ApiKeys;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The random value in the cookie. Redis and pages get only hashes of it, from which it cannot be had. */
record SessionToken(String secret) {
    private static final int BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    static SessionToken random() {
        byte[] bytes = new byte[BYTES];
        RANDOM.nextBytes(bytes);
        return new SessionToken(HexFormat.of().formatHex(bytes));
    }

    String id() {
        return ApiKeys.hash("session " + secret);
    }

    String csrfToken() {
        return ApiKeys.hash("csrf " + secret);
    }

    boolean isCsrfToken(@Nullable String sent) {
        return sent != null && MessageDigest.isEqual(csrfToken().getBytes(UTF_8), sent.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "a session token";
    }
}
