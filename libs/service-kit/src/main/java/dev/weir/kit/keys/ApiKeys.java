package dev.weir.kit.keys;

import dev.weir.kit.auth.Role;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/** Makes and hashes keys. They are long and random, so a fast hash without salt gives nothing away. */
public final class ApiKeys {
    private static final int RANDOM_BYTES = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    private ApiKeys() {}

    /** The prefix tells a reader, or a scanner for secrets, what has leaked. */
    public static String generate(Role role) {
        byte[] random = new byte[RANDOM_BYTES];
        RANDOM.nextBytes(random);
        return "weir_" + role + "_" + HexFormat.of().formatHex(random);
    }

    public static String hash(String key) {
        return DigestUtils.sha256Hex(key);
    }
}
