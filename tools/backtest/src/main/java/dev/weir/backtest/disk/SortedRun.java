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
import java.util.stream.LongStream;
import org.apache.commons.io.IOUtils;

/** Sorted entries in a temporary file. On Unix the file has no name once it is open, so even a kill leaves nothing. */
record SortedRun(FileChannel file, long size) {
    private static final int BUFFER_BYTES = 64 << 10;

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
                out.writeLong(entry.number());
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
        return LongStream.range(0, size).mapToObj(place -> entry(in)).iterator();
    }

    void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static Entry entry(DataInputStream in) {
        try {
            return new Entry(
                    IOUtils.toByteArray(in, in.readInt()), IOUtils.toByteArray(in, in.readInt()), in.readLong());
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
