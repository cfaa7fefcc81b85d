package dev.weir.policy.brake;

import java.time.Duration;

/**
 * Counts events, and those of them on which a rule fired, over a span that ends with the newest event. It moves in
 * sixtieths of the span, so its size is fixed, and it never counts an event that is older than the span. Events may come
 * out of order.
 */
final class Window {
    private static final int SLICES = 60;

    private final long spanMillis;
    private final int[] eventsBySlice = new int[SLICES];
    private final int[] firedBySlice = new int[SLICES];
    private long newestSlice = Long.MIN_VALUE;
    private int events;
    private int fired;

    Window(Duration span) {
        this.spanMillis = span.toMillis();
    }

    void add(long timeMillis, boolean newEvent, boolean newlyFired) {
        long slice = Math.floorDiv(timeMillis * SLICES, spanMillis);
        moveTo(slice);
        if (slice <= newestSlice - SLICES) {
            return;
        }
        int index = Math.floorMod(slice, SLICES);
        if (newEvent) {
            eventsBySlice[index]++;
            events++;
        }
        if (newlyFired) {
            firedBySlice[index]++;
            fired++;
        }
    }

    int events() {
        return events;
    }

    int fired() {
        return fired;
    }

    private void moveTo(long slice) {
        for (long entering = Math.max(newestSlice, slice - SLICES) + 1; entering <= slice; entering++) {
            int index = Math.floorMod(entering, SLICES);
            events -= eventsBySlice[index];
            fired -= firedBySlice[index];
            eventsBySlice[index] = 0;
            firedBySlice[index] = 0;
        }
        newestSlice = Math.max(newestSlice, slice);
    }
}
