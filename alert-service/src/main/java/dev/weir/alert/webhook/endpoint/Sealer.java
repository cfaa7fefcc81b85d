package dev.weir.alert.webhook.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.codec.digest.HmacAlgorithms.HMAC_SHA_256;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * Encrypts URLs and secrets before they reach Kafka or the ledger, with AES-256-GCM under a key derived from the
 * installation's. A sealed value opens only for the endpoint that it was sealed for.
 */
public final class Sealer {
    private static final String VERSION = "v1";
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final SecureRandom random = new SecureRandom();
    private final SecretKeySpec key;

    public Sealer(String installationKey) {
        this.key = new SecretKeySpec(
                new HmacUtils(HMAC_SHA_256, installationKey).hmac("weir webhook sealing " + VERSION), "AES");
    }

    public String seal(String endpointId, String text) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        byte[] sealed = run(Cipher.ENCRYPT_MODE, endpointId, nonce, text.getBytes(UTF_8));
        Base64.Encoder base64 = Base64.getEncoder();
        return String.join(":", VERSION, base64.encodeToString(nonce), base64.encodeToString(sealed));
    }

    public String open(String endpointId, String sealed) {
        String[] parts = sealed.split(":", -1);
        Base64.Decoder base64 = Base64.getDecoder();
        return new String(
                run(Cipher.DECRYPT_MODE, endpointId, base64.decode(parts[1]), base64.decode(parts[2])), UTF_8);
    }

    private byte[] run(int mode, String endpointId, byte[] nonce, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
            cipher.updateAAD(endpointId.getBytes(UTF_8));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the secrets of " + endpointId + " do not open with this key", e);
        }
    }
}
