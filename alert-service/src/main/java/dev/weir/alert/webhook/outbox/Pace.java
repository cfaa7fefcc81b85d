package dev.weir.alert.webhook.outbox;

import dev.weir.alert.webhook.format.Format;
import dev.weir.alert.webhook.format.Letter;
import dev.weir.alert.webhook.format.Result;
import dev.weir.alert.webhook.net.Transport;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** How much one endpoint may be sent, and when. */
final class Pace {
    /** At most 15 messages a minute. DingTalk allows 20, Slack 60 and Feishu 100. */
    static final Duration CHAT_GAP = Duration.ofSeconds(4);

    static final Duration STORM_GAP = Duration.ofSeconds(30);
    static final Duration THROTTLED_GAP = Duration.ofSeconds(3);
    static final Duration PROBE_GAP = Duration.ofSeconds(30);
    static final int MAX_DIGEST = 2_000;

    /** A delivery waits out all of its Retry-After, but one wrong header must not hold the others back for a day. */
    static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

    private static final Instant ANY_TIME = Instant.parse("9999-01-01T00:00:00Z");

    private final Format format;
    private Instant quietUntil;
    private Instant nextProbe;

    Pace(Format format, Instant quietUntil, Instant now) {
        this.format = format;
        this.quietUntil = quietUntil;
        this.nextProbe = now.plus(PROBE_GAP);
    }

    Instant quietUntil() {
        return quietUntil;
    }

    /** How many more deliveries may leave now. */
    int room(int inFlight, Instant now) {
        if (now.isBefore(quietUntil)) {
            return 0;
        }
        if (format.isChat()) {
            return inFlight == 0 ? MAX_DIGEST : 0;
        }
        return Transport.MAX_IN_FLIGHT - inFlight;
    }

    /**
     * A full outbox keeps new decisions out, and its deliveries may all be hours from their next try. So a few are
     * tried early, and while they succeed, more follow.
     */
    Instant dueBy(boolean full, Instant now) {
        return full && !now.isBefore(nextProbe) ? ANY_TIME : now;
    }

    void note(Result result, int deliveries, Instant now) {
        nextProbe = result.kind() == Result.Kind.DELIVERED ? now : now.plus(PROBE_GAP);
        if (result.kind() != Result.Kind.DELIVERED && !result.retryAfter().isZero()) {
            hush(now.plus(Collections.min(List.of(result.retryAfter(), LONGEST_PAUSE))));
        } else if (result.kind() == Result.Kind.THROTTLED) {
            hush(now.plus(THROTTLED_GAP));
        }
        if (format.isChat()) {
            // A digest that is full leaves more behind, which a long gap would let grow without end.
            boolean storm =
                    result.kind() == Result.Kind.DELIVERED && deliveries > Letter.MAX_SHOWN && deliveries < MAX_DIGEST;
            hush(now.plus(storm ? STORM_GAP : CHAT_GAP));
        }
    }

    private void hush(Instant until) {
        if (until.isAfter(quietUntil)) {
            quietUntil = until;
        }
    }
}
