package dev.weir.model.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Replaces what may be a real card number by a keyed hash. Tokens and masked numbers pass unchanged. */
public final class CardHasher {
    /** What a message shows in the place of one. */
    public static final String HIDDEN = "(a card number)";

    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Z}\\p{Pd}\\p{Cf}]");
    private static final Pattern CARD_NUMBER = Pattern.compile("\\p{Nd}{12,19}");
    private static final int SHORTEST_DIGITS = 12;
    private static final String ALGORITHM = "HmacSHA256";
    private static final int HASH_BYTES = 16;

    private final SecretKeySpec key;

    public CardHasher(String key) {
        this.key = new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM);
    }

    public String protect(String cardId) {
        String digits = digitsOf(cardId);
        return digits.length() > SHORTEST_DIGITS || isShortNumber(digits) ? "card_" + hash(digits) : cardId;
    }

    /** Many tokens have twelve digits, and few cards, so at that length the check digit decides. */
    public static boolean isShortNumber(String cardId) {
        String digits = digitsOf(cardId);
        return digits.length() == SHORTEST_DIGITS && passesLuhn(digits);
    }

    /** Takes ASCII digits. */
    public static boolean passesLuhn(String digits) {
        int sum = 0;
        for (int fromRight = 0; fromRight < digits.length(); fromRight++) {
            int term = (digits.charAt(digits.length() - 1 - fromRight) - '0') << (fromRight % 2);
            sum += term / 10 + term % 10;
        }
        return sum % 10 == 0;
    }

    /** Tells two keys apart without giving either away. */
    public String keyCheck() {
        return hash("key check");
    }

    /** A number that only a holder of the key can tell, and another for each purpose. */
    public long secretFor(String purpose) {
        return HexFormat.fromHexDigitsToLong(hash("secret for " + purpose), 0, 2 * Long.BYTES);
    }

    /** Empty unless it is as long as a card number. East Asian and Arabic keyboards type digits of their own. */
    static String digitsOf(String cardId) {
        String digits = SEPARATORS.matcher(cardId).replaceAll("");
        StringBuilder ascii = new StringBuilder();
        if (CARD_NUMBER.matcher(digits).matches()) {
            digits.codePoints().forEach(digit -> ascii.append(Character.digit(digit, 10)));
        }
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
