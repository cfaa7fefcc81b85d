package dev.weir.backtest.replay;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import com.google.common.primitives.Bytes;
import dev.weir.backtest.disk.DiskSort;
import dev.weir.backtest.disk.SortKeys;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.EventKey;
import dev.weir.model.event.Label;
import dev.weir.model.json.Json;
import dev.weir.model.log.DeciderOutput;
import dev.weir.model.log.Wire;
import dev.weir.model.merchant.MerchantScope;
import dev.weir.model.outcome.LabelChange;
import dev.weir.model.outcome.LabelState;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Brings together, on disk, each event's recorded revisions, its recomputed ones and what it turned out to be. */
final class Reconciliation implements AutoCloseable {
    /**
     * One event. Both sides map a revision to its record on the wire.
     *
     * @param open whether later revisions than the recomputed ones may rightly be on record
     */
    record Account(
            NavigableMap<Integer, byte[]> recorded,
            NavigableMap<Integer, byte[]> recomputed,
            boolean open,
            Label label) {}

    /** The numbers of events that are not compared. */
    record LeftOut(long historyGone, long erased) {}

    private static final byte ERASED = 'e';
    private static final byte RECORDED = 'r';
    private static final byte RECOMPUTED = 'c';
    private static final byte HISTORY_GONE = 'g';
    private static final byte LABELLED = 'l';
    private static final int HEADER_BYTES = 1 + Integer.BYTES;

    private final ReplayRange range;
    private final MerchantScope scope;
    private final DiskSort sort = new DiskSort();

    /** Only the events in the scope are brought together. */
    Reconciliation(ReplayRange range, MerchantScope scope) {
        this.scope = scope;
        this.range = range;
    }

    /** In the log's order, because the first copy of a revision counts. */
    void recorded(Decision decision, byte[] wire) {
        add(RECORDED, decision, wire);
    }

    void recomputed(DeciderOutput.Decided decided) {
        add(RECOMPUTED, decided.decision(), Wire.write(decided));
    }

    void labelled(EventKey event, Instant time, LabelChange change) {
        sort.add(SortKeys.of(event, time.toEpochMilli()), Bytes.concat(new byte[] {LABELLED}, Json.bytes(change)));
    }

    void erased(EventKey event, Instant time) {
        sort.add(SortKeys.of(event, time.toEpochMilli()), new byte[] {ERASED});
    }

    LeftOut forEach(Consumer<Account> comparison) {
        PeekingIterator<DiskSort.Entry> entries = Iterators.peekingIterator(sort.sorted());
        long gone = 0;
        long erased = 0;
        while (entries.hasNext()) {
            byte[] key = requireNonNull(entries.peek()).key();
            NavigableMap<Integer, byte[]> recorded = new TreeMap<>();
            NavigableMap<Integer, byte[]> recomputed = new TreeMap<>();
            LabelState labels = LabelState.NONE;
            boolean whole = true;
            boolean isErased = false;
            while (entries.hasNext()
                    && Arrays.equals(requireNonNull(entries.peek()).key(), key)) {
                byte[] value = requireNonNull(entries.next()).value();
                switch (value[0]) {
                    case RECORDED -> keepFirst(recorded, value);
                    case RECOMPUTED -> keepFirst(recomputed, value);
                    case HISTORY_GONE -> whole = false;
                    case ERASED -> isErased = true;
                    default ->
                        labels = labels.after(Json.read(Arrays.copyOfRange(value, 1, value.length), LabelChange.class));
                }
            }
            boolean decided = !recorded.isEmpty() || !recomputed.isEmpty();
            if (!whole) {
                gone++;
            } else if (decided && isErased) {
                erased++;
            } else if (decided) {
                boolean open = range.isOpen(SortKeys.timeMillis(key));
                comparison.accept(new Account(recorded, recomputed, open, labels.label()));
            }
        }
        return new LeftOut(gone, erased);
    }

    @Override
    public void close() {
        sort.close();
    }

    private void add(byte side, Decision decision, byte[] wire) {
        long timeMillis = decision.time().toEpochMilli();
        if (timeMillis >= range.cutMillis()
                || decision.event().isProbe()
                || !scope.covers(decision.event().merchantId())) {
            return;
        }
        byte[] value = range.isWhole(decision.event(), timeMillis)
                ? ByteBuffer.allocate(HEADER_BYTES + wire.length)
                        .put(side)
                        .putInt(decision.revision())
                        .put(wire)
                        .array()
                : new byte[] {HISTORY_GONE};
        sort.add(SortKeys.of(decision.key(), timeMillis), value);
    }

    private static void keepFirst(NavigableMap<Integer, byte[]> revisions, byte[] value) {
        revisions.putIfAbsent(ByteBuffer.wrap(value).getInt(1), Arrays.copyOfRange(value, HEADER_BYTES, value.length));
    }
}
