package dev.weir.job.stage.entity.feature;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.runtime.state.KeyState;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The named values that make up one running aggregate. The first few are stored with the cursor and cost no state
 * access of their own, which is all that most keys need. The rest overflow into a table, read one cell at a time.
 */
final class Cells {
    private static final int MAX_INLINE_BYTES = 384;

    /** Bounds the heap that a first build over a long history takes. */
    private static final int MAX_UNSAVED = 50_000;

    private static final byte[] REMOVED = {};

    private final KeyState state;
    private final long cursorId;
    private final int maxInlineBytes;
    private final Map<String, byte[]> inline = new HashMap<>();
    private final Map<String, byte[]> unsaved = new HashMap<>();
    private int inlineBytes;
    private boolean overflowed;

    Cells(KeyState state, long cursorId) {
        this(state, cursorId, MAX_INLINE_BYTES);
    }

    private Cells(KeyState state, long cursorId, int maxInlineBytes) {
        this.state = state;
        this.cursorId = cursorId;
        this.maxInlineBytes = maxInlineBytes;
    }

    /** For an aggregate of a few rows that is never stored. They never overflow, so they touch no state. */
    static Cells passing(KeyState state) {
        return new Cells(state, 0, Integer.MAX_VALUE);
    }

    void read(Decoder in) {
        overflowed = in.flag();
        for (int left = in.integer(); left > 0; left--) {
            putInline(in.text(), in.bytes());
        }
    }

    void write(Encoder out) {
        saveTable();
        out.flag(overflowed).number(inline.size());
        inline.forEach((name, value) -> out.text(name).bytes(value));
    }

    @Nullable
    Decoder get(String name) {
        byte[] value = inline.get(name);
        if (value == null && overflowed) {
            value = unsaved.get(name);
            value = value == null ? state.cell(table(), name) : value;
        }
        return value == null || value.length == 0 ? null : new Decoder(value);
    }

    void put(String name, Encoder content) {
        byte[] value = content.done();
        // After an overflow a new name may already be in the table, so it must go there.
        boolean mayBeInline = removeInline(name) || !overflowed;
        if (mayBeInline && inlineBytes + name.length() + value.length <= maxInlineBytes) {
            putInline(name, value);
        } else {
            overflowed = true;
            change(name, value);
        }
    }

    void remove(String name) {
        if (!removeInline(name) && overflowed) {
            change(name, REMOVED);
        }
    }

    void clear() {
        if (overflowed) {
            state.clearCells(table());
        }
        inline.clear();
        unsaved.clear();
        inlineBytes = 0;
        overflowed = false;
    }

    private void putInline(String name, byte[] value) {
        inline.put(name, value);
        inlineBytes += name.length() + value.length;
    }

    private boolean removeInline(String name) {
        byte[] removed = inline.remove(name);
        if (removed != null) {
            inlineBytes -= name.length() + removed.length;
        }
        return removed != null;
    }

    private void change(String name, byte[] value) {
        unsaved.put(name, value);
        if (unsaved.size() >= MAX_UNSAVED) {
            saveTable();
        }
    }

    private void saveTable() {
        unsaved.forEach((name, value) -> {
            if (value.length == 0) {
                state.removeCell(table(), name);
            } else {
                state.putCell(table(), name, value);
            }
        });
        unsaved.clear();
    }

    private String table() {
        return Long.toString(cursorId, Character.MAX_RADIX);
    }
}
