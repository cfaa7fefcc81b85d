package dev.weir.backtest.log;

import dev.weir.backtest.rows.InputRow;
import dev.weir.model.event.Label;
import dev.weir.model.json.Json;
import dev.weir.model.log.Input;
import dev.weir.model.log.Logged;
import dev.weir.model.log.Wire;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An input of a file or a timeline, at its place in the log.
 *
 * @param label of an event: its own at first, and its final one after {@link Linking}
 * @param labelMillis when that label arrived, if that is known
 */
public record Row(Logged logged, Label label, @Nullable Long labelMillis) {
    private static final int PREFIX_BYTES = Long.BYTES + Integer.BYTES + Long.BYTES + 1 + Long.BYTES;
    private static final long NO_TIME = Long.MIN_VALUE;
    private static final Label[] LABELS = Label.values();

    public static Row of(InputRow row) {
        return new Row(
                new Logged(row.timeMillis(), row.file(), row.line(), row.input()), row.label(), row.labelMillis());
    }

    public static Row unlabelled(Logged logged) {
        return new Row(logged, Label.UNKNOWN, null);
    }

    public long timeMillis() {
        return logged.timeMillis();
    }

    public Input input() {
        return logged.input();
    }

    Row at(long otherMillis) {
        return new Row(new Logged(otherMillis, logged.partition(), logged.offset(), input()), label, labelMillis);
    }

    public Row with(Input other) {
        return new Row(logged.with(other), label, labelMillis);
    }

    @SuppressWarnings("EnumOrdinal") // The bytes do not outlive the process.
    byte[] bytes() {
        byte[] input = Wire.write(input());
        return ByteBuffer.allocate(PREFIX_BYTES + input.length)
                .putLong(logged.timeMillis())
                .putInt(logged.partition())
                .putLong(logged.offset())
                .put((byte) label.ordinal())
                .putLong(Objects.requireNonNullElse(labelMillis, NO_TIME))
                .put(input)
                .array();
    }

    static Row read(byte[] bytes) {
        ByteBuffer prefix = ByteBuffer.wrap(bytes);
        Input input = Json.read(Arrays.copyOfRange(bytes, PREFIX_BYTES, bytes.length), Input.class);
        Logged logged = new Logged(prefix.getLong(), prefix.getInt(), prefix.getLong(), input);
        Label label = LABELS[prefix.get()];
        long labelMillis = prefix.getLong();
        return new Row(logged, label, labelMillis == NO_TIME ? null : Long.valueOf(labelMillis));
    }
}
