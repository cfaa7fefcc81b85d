package dev.weir.job.stage.gather;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The facts of events whose interval is open, on the heap: they last seconds, which is not worth a trip to disk. */
final class OpenEvents {
    /** Roughly what the JVM spends on an event beside its facts. */
    private static final int ENTRY_BYTES = 200;

    static final class Open {
        private final String key;
        private final long closesAtMillis;
        private byte[] factsJson;
        private boolean awaited;

        Open(String key, long closesAtMillis, byte[] factsJson, boolean awaited) {
            this.key = key;
            this.closesAtMillis = closesAtMillis;
            this.factsJson = factsJson;
            this.awaited = awaited;
        }

        static Open read(byte[] stored) {
            Decoder in = new Decoder(stored);
            return new Open(in.text(), in.number(), in.bytes(), in.flag());
        }

        byte[] bytes() {
            return new Encoder(factsJson.length + ENTRY_BYTES)
                    .text(key)
                    .number(closesAtMillis)
                    .bytes(factsJson)
                    .flag(awaited)
                    .done();
        }

        String key() {
            return key;
        }

        long closesAtMillis() {
            return closesAtMillis;
        }

        byte[] factsJson() {
            return factsJson;
        }

        boolean isAwaited() {
            return awaited;
        }
    }

    private final long maxBytes;
    private final Map<String, Open> byKey = new HashMap<>();
    private final PriorityQueue<Open> byClose = new PriorityQueue<>(Comparator.comparingLong(Open::closesAtMillis));
    private long bytes;

    OpenEvents(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Returns false if there is no room. */
    boolean offer(Open open) {
        if (bytes >= maxBytes) {
            return false;
        }
        bytes += ENTRY_BYTES + open.factsJson.length;
        byKey.put(open.key, open);
        byClose.add(open);
        return true;
    }

    @Nullable
    Open find(String key) {
        return byKey.get(key);
    }

    void update(Open open, byte[] factsJson, boolean awaited) {
        bytes += factsJson.length - open.factsJson.length;
        open.factsJson = factsJson;
        open.awaited = awaited;
    }

    /** Removes the event that closes first, unless that is after the time. */
    @Nullable
    Open takeClosedBy(long timeMillis) {
        Open first = byClose.peek();
        if (first == null || first.closesAtMillis > timeMillis) {
            return null;
        }
        byClose.remove();
        byKey.remove(first.key);
        bytes -= ENTRY_BYTES + first.factsJson.length;
        return first;
    }

    /** Later changes leave it alone. */
    List<Open> copy() {
        return byClose.stream()
                .map(open -> new Open(open.key, open.closesAtMillis, open.factsJson, open.awaited))
                .toList();
    }
}
