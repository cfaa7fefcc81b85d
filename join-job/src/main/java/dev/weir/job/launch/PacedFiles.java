package dev.weir.job.launch;

import java.io.IOException;
import java.net.URI;
import org.apache.flink.core.fs.BlockLocation;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.RecoverableWriter;

/** Flink's local files, written at a {@link CopyPace}. Flink has no setting for the speed of a checkpoint's copies. */
public final class PacedFiles extends FileSystem {
    private final CopyPace pace = new CopyPace();

    /** Flink finds it on the class path, so it serves the embedded job and not a cluster's. */
    public static final class Factory implements FileSystemFactory {
        @Override
        public String getScheme() {
            return "file";
        }

        @Override
        public FileSystem create(URI uri) {
            return new PacedFiles();
        }
    }

    @Override
    public FSDataOutputStream create(Path file, WriteMode mode) throws IOException {
        FSDataOutputStream out = getLocalFileSystem().create(file, mode);
        return new FSDataOutputStream() {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
                pace.restAfter(length);
            }

            @Override
            public void write(int oneByte) throws IOException {
                out.write(oneByte);
            }

            @Override
            public long getPos() throws IOException {
                return out.getPos();
            }

            @Override
            public void flush() throws IOException {
                out.flush();
            }

            @Override
            public void sync() throws IOException {
                out.sync();
            }

            @Override
            public void close() throws IOException {
                out.close();
            }
        };
    }

    @Override
    public RecoverableWriter createRecoverableWriter() throws IOException {
        return getLocalFileSystem().createRecoverableWriter();
    }

    @Override
    public FSDataInputStream open(Path file) throws IOException {
        return getLocalFileSystem().open(file);
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
        return getLocalFileSystem().open(file, bufferSize);
    }

    @Override
    public FileStatus getFileStatus(Path file) throws IOException {
        return getLocalFileSystem().getFileStatus(file);
    }

    @Override
    public FileStatus[] listStatus(Path folder) throws IOException {
        return getLocalFileSystem().listStatus(folder);
    }

    @Override
    public BlockLocation[] getFileBlockLocations(FileStatus file, long start, long length) throws IOException {
        return getLocalFileSystem().getFileBlockLocations(file, start, length);
    }

    @Override
    public boolean mkdirs(Path folder) throws IOException {
        return getLocalFileSystem().mkdirs(folder);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        return getLocalFileSystem().rename(from, to);
    }

    @Override
    public boolean delete(Path file, boolean recursive) throws IOException {
        return getLocalFileSystem().delete(file, recursive);
    }

    @Override
    public Path getWorkingDirectory() {
        return getLocalFileSystem().getWorkingDirectory();
    }

    @Override
    public Path getHomeDirectory() {
        return getLocalFileSystem().getHomeDirectory();
    }

    @Override
    public URI getUri() {
        return getLocalFileSystem().getUri();
    }

    @Override
    public boolean isDistributedFS() {
        return getLocalFileSystem().isDistributedFS();
    }
}
