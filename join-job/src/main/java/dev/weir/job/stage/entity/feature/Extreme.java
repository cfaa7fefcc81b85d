package dev.weir.job.stage.entity.feature;

import static java.util.Objects.requireNonNull;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.stage.entity.history.Row;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * min, max and since over events: a deque of the rows that no later row outdoes. The best is at its front, and each row
 * enters and leaves it once.
 */
record Extreme(Measure measure, boolean highest) implements Aggregate {

    /** @param height negated if the lowest is wanted */
    private record Peak(long timeMillis, BigDecimal height) {}

    @Override
    public void add(Group cells, Row row) {
        BigDecimal value = measure.in(row);
        if (value == null) {
            return;
        }
        Peaks peaks = new Peaks(cells);
        Deque<Peak> later = new ArrayDeque<>();
        while (!peaks.isEmpty() && peaks.last().timeMillis() > row.timeMillis()) {
            later.push(peaks.last());
            peaks.removeLast();
        }
        peaks.push(new Peak(row.timeMillis(), turned(value)));
        later.forEach(peaks::push);
        peaks.save();
    }

    @Override
    public void remove(Group cells, Row row) {
        Peaks peaks = new Peaks(cells);
        if (!peaks.isEmpty() && peaks.first().timeMillis() <= row.timeMillis()) {
            peaks.removeFirst();
            peaks.save();
        }
    }

    @Override
    public boolean withdraw(Group cells, Row row) {
        return !new Peaks(cells).hasOneAt(row.timeMillis());
    }

    @Override
    public @Nullable Object valueFor(Group cells, Row asking) {
        Peaks peaks = new Peaks(cells);
        return peaks.isEmpty()
                ? null
                : measure.shownTo(asking, turned(peaks.first().height()));
    }

    private BigDecimal turned(BigDecimal value) {
        return highest ? value : value.negate();
    }

    /** A cell for each peak, and one for the two ends. */
    private static final class Peaks {
        private static final String ENDS = "";

        private final Group cells;
        private long front;
        private long end;

        Peaks(Group cells) {
            this.cells = cells;
            Decoder ends = cells.get(ENDS);
            if (ends != null) {
                front = ends.number();
                end = ends.number();
            }
        }

        boolean isEmpty() {
            return front == end;
        }

        Peak first() {
            return at(front);
        }

        Peak last() {
            return at(end - 1);
        }

        boolean hasOneAt(long timeMillis) {
            long low = front;
            for (long high = end; low < high; ) {
                long middle = (low + high) / 2;
                if (at(middle).timeMillis() < timeMillis) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low < end && at(low).timeMillis() == timeMillis;
        }

        void removeFirst() {
            cells.remove(nameAt(front++));
        }

        void removeLast() {
            cells.remove(nameAt(--end));
        }

        void push(Peak peak) {
            while (!isEmpty() && last().height().compareTo(peak.height()) <= 0) {
                removeLast();
            }
            cells.put(nameAt(end++), new Encoder().number(peak.timeMillis()).decimal(peak.height()));
        }

        void save() {
            if (isEmpty()) {
                cells.remove(ENDS);
            } else {
                cells.put(ENDS, new Encoder().number(front).number(end));
            }
        }

        private Peak at(long place) {
            Decoder cell = requireNonNull(cells.get(nameAt(place)));
            return new Peak(cell.number(), cell.decimal());
        }

        private static String nameAt(long place) {
            return "#" + place;
        }
    }
}
