package dev.weir.backtest.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.model.event.EventKey;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Keys for a {@link DiskSort}. Each ends with a time. */
public final class SortKeys {
    private SortKeys() {}

    public static byte[] of(long timeMillis) {
        return ByteBuffer.allocate(Long.BYTES)
                .putLong(timeMillis ^ Long.MIN_VALUE)
                .array();
    }

    /** By event, then by time. An id holds no control character, so a zero byte ends it. */
    public static byte[] of(EventKey event, long timeMillis) {
        byte[] name = event.text().getBytes(UTF_8);
        return ByteBuffer.allocate(name.length + 1 + Long.BYTES)
                .put(name)
                .put((byte) 0)
                .putLong(timeMillis ^ Long.MIN_VALUE)
                .array();
    }

    public static long timeMillis(byte[] key) {
        return ByteBuffer.wrap(key).getLong(key.length - Long.BYTES) ^ Long.MIN_VALUE;
    }

    public static boolean sameEvent(byte[] a, byte[] b) {
        return Arrays.equals(a, 0, a.length - Long.BYTES, b, 0, b.length - Long.BYTES);
    }
}
