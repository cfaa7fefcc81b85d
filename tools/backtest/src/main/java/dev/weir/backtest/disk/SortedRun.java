package dev.weir.backtest.disk;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weir.backtest.disk.DiskSort.Entry;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Iterator;

/** Sorted entries in a temporary file. On Unix the file has no name once it is open, so even a kill leaves nothing. */
final class SortedRun {
    private static final int BUFFER_BYTES = 64 << 10;

    private final FileChannel file;
    private final long size;

    private SortedRun(FileChannel file, long size) {
        this.file = file;
        this.size = size;
    }

    static SortedRun of(Iterator<Entry> entries) {
        try {
            FileChannel file = FileChannel.open(Files.createTempFile("weir-sort", null), READ, WRITE, DELETE_ON_CLOSE);
            DataOutputStream out =
                    new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
            long size = 0;
            for (; entries.hasNext(); size++) {
                Entry entry = entries.next();
                out.writeInt(entry.key().length);
                out.write(entry.key());
                out.writeInt(entry.value().length);
                out.write(entry.value());
            }
            out.flush();
            file.position(0);
            return new SortedRun(file, size);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Call it once. */
    Iterator<Entry> read() {
        DataInputStream in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file), BUFFER_BYTES));
        return new Iterator<>() {
            private long left = size;

            @Override
            public boolean hasNext() {
                return left > 0;
            }

            @Override
            public Entry next() {
                left--;
                return new Entry(bytes(in), bytes(in));
            }
        };
    }

    void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static byte[] bytes(DataInputStream in) {
        try {
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            return bytes;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static UncheckedIOException failure(IOException e) {
        return new UncheckedIOException(
                "cannot sort in %s (set java.io.tmpdir to use another folder): %s"
                        .formatted(System.getProperty("java.io.tmpdir"), e.getMessage()),
                e);
    }
}
