package dev.weir.job.stage.entity.feature;

import static java.util.Objects.requireNonNull;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.model.event.Event;
import dev.weir.model.json.Scalars;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * max: for each currency, a deque of the rows that no later row outdoes. Amounts fall from its front to its back, and
 * each row enters and leaves it once.
 *
 * @param base whether it reads baseAmount, in which case currencies are one group
 */
record Maximum(boolean base) implements Aggregate {

    private record Peak(long timeMillis, BigDecimal amount) {}

    @Override
    public void add(Cells cells, Row row) {
        String group = groupOf(row.event());
        BigDecimal amount = base ? row.event().baseAmount() : row.event().amount();
        if (group == null || amount == null) {
            return;
        }
        Peaks peaks = new Peaks(cells, group);
        Deque<Peak> later = new ArrayDeque<>();
        while (!peaks.isEmpty() && peaks.last().timeMillis() > row.timeMillis()) {
            later.push(peaks.last());
            peaks.removeLast();
        }
        peaks.push(new Peak(row.timeMillis(), amount));
        later.forEach(peaks::push);
        peaks.save();
    }

    @Override
    public void remove(Cells cells, Row row) {
        String group = groupOf(row.event());
        if (group == null) {
            return;
        }
        Peaks peaks = new Peaks(cells, group);
        if (!peaks.isEmpty() && peaks.first().timeMillis() <= row.timeMillis()) {
            peaks.removeFirst();
            peaks.save();
        }
    }

    @Override
    public @Nullable Object valueFor(Cells cells, Row asking) {
        String group = groupOf(asking.event());
        if (group == null) {
            return null;
        }
        Peaks peaks = new Peaks(cells, group);
        return peaks.isEmpty() ? null : Scalars.plain(peaks.first().amount());
    }

    private @Nullable String groupOf(Event event) {
        return base ? "" : event.currency();
    }

    /** A cell for each peak, and one for the two ends. */
    private static final class Peaks {
        private final Cells cells;
        private final String group;
        private long front;
        private long end;

        Peaks(Cells cells, String group) {
            this.cells = cells;
            this.group = group;
            Decoder ends = cells.get(group);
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

        void removeFirst() {
            cells.remove(nameAt(front++));
        }

        void removeLast() {
            cells.remove(nameAt(--end));
        }

        void push(Peak peak) {
            while (!isEmpty() && last().amount().compareTo(peak.amount()) <= 0) {
                removeLast();
            }
            cells.put(nameAt(end++), new Encoder().number(peak.timeMillis()).decimal(peak.amount()));
        }

        void save() {
            if (isEmpty()) {
                cells.remove(group);
            } else {
                cells.put(group, new Encoder().number(front).number(end));
            }
        }

        private Peak at(long place) {
            Decoder cell = requireNonNull(cells.get(nameAt(place)));
            return new Peak(cell.number(), cell.decimal());
        }

        private String nameAt(long place) {
            return group + "#" + place;
        }
    }
}
