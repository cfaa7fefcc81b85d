package dev.weir.kit.publish;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Where and when the broker appended a record. */
public record Appended(long timeMillis, int partition, long offset) {
    private static final Comparator<Appended> ORDER =
            Comparator.comparingLong(Appended::timeMillis).thenComparingLong(Appended::offset);

    /** Of at least one. */
    public static Appended latest(List<Appended> all) {
        return Collections.max(all, ORDER);
    }

    public Instant time() {
        return Instant.ofEpochMilli(timeMillis);
    }
}
