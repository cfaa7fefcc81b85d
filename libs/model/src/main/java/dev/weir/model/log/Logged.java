package dev.weir.model.log;

import dev.weir.model.event.Event;
import java.util.Comparator;

/**
 * An input at its place in the log. For a file, the partition is the file's number and the offset the row's.
 *
 * @param timeMillis the running maximum of {@link #stamp} over its partition, so it never steps back
 */
public record Logged(long timeMillis, int partition, long offset, Input input) {
    /** The order in which decisions see inputs. */
    public static final Comparator<Logged> ORDER = Comparator.comparingLong(Logged::timeMillis)
            .thenComparingInt(Logged::rank)
            .thenComparingInt(Logged::partition)
            .thenComparingLong(Logged::offset);

    /** What one record says of the time: the broker's stamp, or a tick's floor if that is later. */
    public static long stamp(long appendTimeMillis, Input input) {
        return input instanceof Input.Tick tick ? Math.max(appendTimeMillis, tick.floorMillis()) : appendTimeMillis;
    }

    public Logged with(Input other) {
        return new Logged(timeMillis, partition, offset, other);
    }

    /** Within one millisecond: reference data, fingerprints, imported history, other events, transactions, erasures. */
    public int rank() {
        if (input instanceof Input.EventPosted posted) {
            return posted.event().type().equals(Event.TRANSACTION) ? 4 : 3;
        }
        if (input instanceof Input.EventErased || input instanceof Input.EntityErased) {
            return 5;
        }
        if (input instanceof Input.PastEventImported) {
            return 2;
        }
        return input instanceof Input.FingerprintPosted ? 1 : 0;
    }
}
