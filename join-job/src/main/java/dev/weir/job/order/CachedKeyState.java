package dev.weir.job.order;

import dev.weir.job.state.KeyState;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.operators.KeyContext;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the most recently used values and lists on the heap, so that a busy key costs few calls to RocksDB. A value is
 * written back when it is evicted, or by {@link #flush} before a checkpoint; a list is written through.
 */
final class CachedKeyState implements KeyState {
    /** Roughly what the JVM spends on an entry, and on each array in it, beside the content. */
    private static final int ENTRY_BYTES = 200;

    private static final int ARRAY_BYTES = 24;

    private record Slot(Object key, String name, boolean list) {}

    private static final class Entry {
        byte @Nullable [] value;
        List<byte[]> elements = List.of();
        boolean dirty;
        long bytes;
    }

    private final KeyState stored;
    private final KeyContext keys;
    private final long maxBytes;
    private final Map<Slot, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    CachedKeyState(KeyState stored, KeyContext keys, long maxBytes) {
        this.stored = stored;
        this.keys = keys;
        this.maxBytes = maxBytes;
    }

    void flush() {
        entries.forEach(this::writeBack);
    }

    @Override
    public byte @Nullable [] get(String name) {
        Slot slot = new Slot(keys.getCurrentKey(), name, false);
        Entry entry = entries.get(slot);
        if (entry != null) {
            return entry.value;
        }
        byte[] value = stored.get(name);
        hold(slot, value, false);
        return value;
    }

    @Override
    public void put(String name, byte[] value) {
        hold(new Slot(keys.getCurrentKey(), name, false), value, true);
    }

    @Override
    public void remove(String name) {
        hold(new Slot(keys.getCurrentKey(), name, false), null, true);
    }

    @Override
    public List<byte[]> list(String name) {
        Slot slot = new Slot(keys.getCurrentKey(), name, true);
        Entry entry = entries.get(slot);
        if (entry == null) {
            entry = new Entry();
            entry.elements = new ArrayList<>(stored.list(name));
            entries.put(slot, entry);
            long size = ENTRY_BYTES;
            for (byte[] element : entry.elements) {
                size += ARRAY_BYTES + element.length;
            }
            weigh(entry, size);
        }
        return entry.elements;
    }

    @Override
    public void append(String name, byte[] element) {
        stored.append(name, element);
        Entry entry = entries.get(new Slot(keys.getCurrentKey(), name, true));
        if (entry != null) {
            entry.elements.add(element);
            weigh(entry, entry.bytes + ARRAY_BYTES + element.length);
        }
    }

    @Override
    public void replaceList(String name, List<byte[]> elements) {
        stored.replaceList(name, elements);
        Entry outdated = entries.remove(new Slot(keys.getCurrentKey(), name, true));
        bytes -= outdated == null ? 0 : outdated.bytes;
    }

    @Override
    public byte @Nullable [] cell(String table, String name) {
        return stored.cell(table, name);
    }

    @Override
    public void putCell(String table, String name, byte[] value) {
        stored.putCell(table, name, value);
    }

    @Override
    public void removeCell(String table, String name) {
        stored.removeCell(table, name);
    }

    @Override
    public void clearCells(String table) {
        stored.clearCells(table);
    }

    @Override
    public void wakeAt(String purpose, long timeMillis) {
        stored.wakeAt(purpose, timeMillis);
    }

    @Override
    public void cancelWake(String purpose, long timeMillis) {
        stored.cancelWake(purpose, timeMillis);
    }

    private void hold(Slot slot, byte @Nullable [] value, boolean dirty) {
        Entry entry = entries.computeIfAbsent(slot, unused -> new Entry());
        entry.value = value;
        entry.dirty = dirty;
        weigh(entry, ENTRY_BYTES + (value == null ? 0 : value.length));
    }

    private void weigh(Entry entry, long newBytes) {
        bytes += newBytes - entry.bytes;
        entry.bytes = newBytes;
        if (bytes > maxBytes) {
            evict();
        }
    }

    private void evict() {
        Object current = keys.getCurrentKey();
        boolean keyChanged = false;
        for (Iterator<Map.Entry<Slot, Entry>> oldest = entries.entrySet().iterator(); bytes > maxBytes; ) {
            Map.Entry<Slot, Entry> evicted = oldest.next();
            keyChanged |= evicted.getValue().dirty;
            writeBack(evicted.getKey(), evicted.getValue());
            bytes -= evicted.getValue().bytes;
            oldest.remove();
        }
        if (keyChanged) {
            keys.setCurrentKey(current);
        }
    }

    private void writeBack(Slot slot, Entry entry) {
        if (entry.dirty) {
            keys.setCurrentKey(slot.key());
            if (entry.value == null) {
                stored.remove(slot.name());
            } else {
                stored.put(slot.name(), entry.value);
            }
            entry.dirty = false;
        }
    }
}
