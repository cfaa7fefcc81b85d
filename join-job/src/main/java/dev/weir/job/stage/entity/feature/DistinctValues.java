package dev.weir.job.stage.entity.feature;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.model.event.Field;

/** distinct: how often each value is in the window, and how many values that is. */
record DistinctValues(Field field) implements Aggregate {
    private static final String VALUES = "n";
    private static final String VALUE_PREFIX = "=";

    @Override
    public void add(Cells cells, Row row) {
        String value = field.identityIn(row.event());
        if (value != null && change(cells, VALUE_PREFIX + value, 1) == 1) {
            change(cells, VALUES, 1);
        }
    }

    @Override
    public void remove(Cells cells, Row row) {
        String value = field.identityIn(row.event());
        if (value != null && change(cells, VALUE_PREFIX + value, -1) == 0) {
            change(cells, VALUES, -1);
        }
    }

    @Override
    public Object valueFor(Cells cells, Row asking) {
        return count(cells, VALUES);
    }

    private static long change(Cells cells, String name, int by) {
        long count = count(cells, name) + by;
        if (count == 0) {
            cells.remove(name);
        } else {
            cells.put(name, new Encoder().number(count));
        }
        return count;
    }

    private static long count(Cells cells, String name) {
        Decoder cell = cells.get(name);
        return cell == null ? 0 : cell.number();
    }
}
