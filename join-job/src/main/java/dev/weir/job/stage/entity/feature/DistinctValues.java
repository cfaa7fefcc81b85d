package dev.weir.job.stage.entity.feature;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.model.event.UserIds;

/** distinct: how often each value is in the window, and how many values that is. */
record DistinctValues(EventValue field, UserIds userIds) implements Aggregate {
    private static final String VALUES = "n";
    private static final String VALUE_PREFIX = "=";

    @Override
    public void add(Group cells, Row row) {
        String value = field.identityIn(row, userIds);
        if (value != null && change(cells, VALUE_PREFIX + value, 1) == 1) {
            change(cells, VALUES, 1);
        }
    }

    @Override
    public void remove(Group cells, Row row) {
        String value = field.identityIn(row, userIds);
        if (value != null && change(cells, VALUE_PREFIX + value, -1) == 0) {
            change(cells, VALUES, -1);
        }
    }

    @Override
    public Object valueFor(Group cells, Row asking) {
        return count(cells, VALUES);
    }

    private static long change(Group cells, String name, int by) {
        long count = count(cells, name) + by;
        if (count == 0) {
            cells.remove(name);
        } else {
            cells.put(name, new Encoder().number(count));
        }
        return count;
    }

    private static long count(Group cells, String name) {
        Decoder cell = cells.get(name);
        return cell == null ? 0 : cell.number();
    }
}
