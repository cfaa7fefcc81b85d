package dev.weir.job.stage.entity.feature;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.stage.entity.history.Row;
import dev.weir.model.event.Event;
import dev.weir.model.event.Field;
import dev.weir.model.event.Geo;
import dev.weir.model.json.Times;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** last over events: the newest rows in the window, newest first. */
record Latest(int n) implements Aggregate {
    private static final String ROWS = "";

    @Override
    public void add(Group cells, Row row) {
        List<Row> rows = rows(cells);
        int place = 0;
        while (place < rows.size() && rows.get(place).timeMillis() > row.timeMillis()) {
            place++;
        }
        rows.add(place, row);
        save(cells, rows.subList(0, Math.min(n, rows.size())));
    }

    @Override
    public void remove(Group cells, Row row) {
        List<Row> rows = rows(cells);
        if (rows.removeIf(kept -> kept.timeMillis() <= row.timeMillis())) {
            save(cells, rows);
        }
    }

    @Override
    public boolean withdraw(Group cells, Row row) {
        List<Row> rows = rows(cells);
        return !rows.isEmpty()
                && rows.size() == n
                && row.timeMillis() < rows.get(n - 1).timeMillis();
    }

    @Override
    public Object valueFor(Group cells, Row asking) {
        return rows(cells).stream().map(Latest::describe).toList();
    }

    /** Without what is absent or empty. */
    static Map<String, Object> describe(Row row) {
        Event event = row.event();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("type", event.type());
        fields.put("id", event.id());
        fields.put("time", Times.format(row.timeMillis()));
        Field.BUILT_IN_ENTITIES.forEach(entity -> put(fields, entity.jsonName(), entity.of(event)));
        put(fields, "amount", event.amount());
        put(fields, "currency", event.currency());
        put(fields, "country", event.country());
        put(fields, "geo", event.geo() == null ? null : describe(event.geo()));
        put(fields, "attributes", event.attributes().isEmpty() ? null : event.attributes());
        put(fields, "entities", event.entities().isEmpty() ? null : event.entities());
        return fields;
    }

    private static Map<String, Object> describe(Geo geo) {
        Map<String, Object> fields = new LinkedHashMap<>();
        put(fields, "country", geo.country());
        put(fields, "asn", geo.asn());
        put(fields, "anonymous", geo.anonymous());
        put(fields, "latitude", geo.latitude());
        put(fields, "longitude", geo.longitude());
        return fields;
    }

    private static void put(Map<String, Object> fields, String name, @Nullable Object value) {
        if (value != null) {
            fields.put(name, value);
        }
    }

    private static List<Row> rows(Group cells) {
        Decoder cell = cells.get(ROWS);
        return cell == null ? new ArrayList<>() : cell.list(in -> Row.read(in.bytes()));
    }

    private static void save(Group cells, List<Row> rows) {
        if (rows.isEmpty()) {
            cells.remove(ROWS);
            return;
        }
        Encoder out = new Encoder().number(rows.size());
        rows.forEach(row -> out.bytes(row.bytes()));
        cells.put(ROWS, out);
    }
}
