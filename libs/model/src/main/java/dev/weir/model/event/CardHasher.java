package dev.weir.model.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Replaces what may be a real card number by a keyed hash. Tokens and masked numbers pass unchanged. */
public final class CardHasher {
    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Z}\\p{Pd}\\p{Cf}]");
    private static final Pattern CARD_NUMBER = Pattern.compile("\\p{Nd}{13,19}");
    private static final String ALGORITHM = "HmacSHA256";
    private static final int HASH_BYTES = 16;

    private final SecretKeySpec key;

    public CardHasher(String key) {
        this.key = new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM);
    }

    public String protect(String cardId) {
        String digits = SEPARATORS.matcher(cardId).replaceAll("");
        return CARD_NUMBER.matcher(digits).matches() ? "card_" + hash(inAscii(digits)) : cardId;
    }

    /** Tells two keys apart without giving either away. */
    public String keyCheck() {
        return hash("key check");
    }

    /** East Asian keyboards type digits in full width, and Arabic ones their own. */
    private static String inAscii(String digits) {
        StringBuilder ascii = new StringBuilder();
        digits.codePoints().forEach(digit -> ascii.append(Character.digit(digit, 10)));
        return ascii.toString();
    }

    private String hash(String text) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)), 0, HASH_BYTES);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
