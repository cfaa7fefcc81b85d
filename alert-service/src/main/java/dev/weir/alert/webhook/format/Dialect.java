package dev.weir.alert.webhook.format;

import static org.apache.commons.codec.digest.HmacAlgorithms.HMAC_SHA_256;

import dev.weir.alert.webhook.net.Post;
import dev.weir.alert.webhook.net.PostOutcome;
import java.time.Instant;
import java.util.Base64;
import org.apache.commons.codec.digest.HmacUtils;

/** How one kind of receiver is written to, and how its replies are read. */
interface Dialect {
    Post write(Letter letter, Destination destination, Instant now);

    /** Corrects what the HTTP status says by what the body says. */
    Result read(PostOutcome.Replied reply, Result byStatus);

    static String signature(String key, String text) {
        return Base64.getEncoder().encodeToString(new HmacUtils(HMAC_SHA_256, key).hmac(text));
    }
}
