package dev.weir.model.json;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which values fit into a record of a bounded size, without writing them out. It never guesses too low. */
public final class JsonBudget {
    /** Quotes, a colon or a comma, or brackets. */
    private static final int FRAME_BYTES = 3;

    private static final int ESCAPE_BYTES = 6;
    private static final int WIDE_CHARACTER_BYTES = 3;

    private long leftBytes;
    private boolean exceeded;

    public JsonBudget(long bytes) {
        leftBytes = bytes;
    }

    /** Spends the value's size, if that much is left. */
    public boolean takes(@Nullable Object value) {
        long bytes = sizeOf(value);
        if (bytes > leftBytes) {
            exceeded = true;
            return false;
        }
        leftBytes -= bytes;
        return true;
    }

    /** Whether any value did not fit. */
    public boolean isExceeded() {
        return exceeded;
    }

    private static long sizeOf(@Nullable Object value) {
        long bytes = FRAME_BYTES;
        if (value instanceof String text) {
            for (int i = 0; i < text.length(); i++) {
                bytes += bytesOf(text.charAt(i));
            }
        } else if (value instanceof Map.Entry<?, ?> entry) {
            bytes += sizeOf(entry.getKey()) + sizeOf(entry.getValue());
        } else if (value instanceof Map<?, ?> entries) {
            bytes += sizeOf(entries.entrySet());
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                bytes += sizeOf(item);
            }
        } else if (value instanceof BigDecimal number) {
            bytes += number.precision() + Math.abs((long) number.scale()) + 1;
        } else if (value instanceof Number || value instanceof Boolean) {
            bytes += value.toString().length();
        } else if (value != null) {
            bytes += Json.bytes(value).length;
        }
        return bytes;
    }

    private static int bytesOf(char character) {
        if (character < ' ' || character == '"' || character == '\\' || Character.isSurrogate(character)) {
            return ESCAPE_BYTES;
        }
        return character < 0x80 ? 1 : WIDE_CHARACTER_BYTES;
    }
}
