package dev.weir.policy.brake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.weir.model.decision.Decision;
import dev.weir.policy.PolicyId;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The events that were counted last, so that neither a revision nor a second copy of a decision counts one again. */
final class CountedEvents {
    /** The rules are numbered among their policy's brakes. */
    static final class Counted {
        private final long timeMillis;
        final BitSet asEvent = new BitSet();
        final BitSet asFired = new BitSet();

        private Counted(long timeMillis) {
            this.timeMillis = timeMillis;
        }
    }

    private final int most;
    private final Map<Long, Counted> byHash = new LinkedHashMap<>();
    private long forgottenUntilMillis = Long.MIN_VALUE;

    CountedEvents(int most) {
        this.most = most;
    }

    /** Null for an event so old that it may have been counted and forgotten. */
    @Nullable
    Counted of(Decision decision, PolicyId policy) {
        long timeMillis = decision.time().toEpochMilli();
        long hash = Hashing.murmur3_128()
                .newHasher()
                .putLong(policy.version())
                .putBoolean(policy.merchantId() == null)
                .putString(decision.key().text(), UTF_8)
                .hash()
                .asLong();
        Counted known = byHash.get(hash);
        if (known != null || timeMillis < forgottenUntilMillis) {
            return known;
        }
        if (byHash.size() == most) {
            Iterator<Counted> oldest = byHash.values().iterator();
            forgottenUntilMillis = Math.max(forgottenUntilMillis, oldest.next().timeMillis);
            oldest.remove();
        }
        Counted fresh = new Counted(timeMillis);
        byHash.put(hash, fresh);
        return fresh;
    }
}
