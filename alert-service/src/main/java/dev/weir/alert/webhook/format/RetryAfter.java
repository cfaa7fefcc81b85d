package dev.weir.alert.webhook.format;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Reads the Retry-After header: seconds, or an HTTP date. Anything else asks for no wait. */
final class RetryAfter {
    static final Duration LONGEST = Duration.ofHours(24);

    private RetryAfter() {}

    static Duration parse(@Nullable String header, Instant now) {
        if (header == null) {
            return Duration.ZERO;
        }
        if (header.matches("[0-9]+")) {
            BigInteger seconds = new BigInteger(header).min(BigInteger.valueOf(LONGEST.toSeconds()));
            return Duration.ofSeconds(seconds.longValue());
        }
        try {
            Duration wait = Duration.between(now, DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from));
            return wait.isNegative() ? Duration.ZERO : wait.compareTo(LONGEST) > 0 ? LONGEST : wait;
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }
}
