package dev.weir.job.launch;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** Where a job that runs without a cluster keeps its checkpoints and its working files. One job holds it at a time. */
final class JobFolder implements AutoCloseable {
    private static final Pattern CHECKPOINT = Pattern.compile("chk-[0-9]{1,18}");

    private final Path root;
    private final FileChannel lock;

    /** @throws IllegalStateException if another job holds the folder, whose live state this one would delete */
    JobFolder(Path folder) throws IOException {
        root = Files.createDirectories(folder).toRealPath();
        lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new IllegalStateException("another job is running in %s: stop it, or give this one another %s"
                    .formatted(root, Environments.DIR));
        }
    }

    Path checkpoints() throws IOException {
        return Files.createDirectories(root.resolve("checkpoints")).toRealPath();
    }

    /** Emptied first: what a killed process left there is of no use. */
    Path freshScratch() throws IOException {
        Path scratch = root.resolve("scratch");
        FileUtils.deleteDirectory(scratch.toFile());
        return Files.createDirectories(scratch);
    }

    /** Returns the newest whole checkpoint, and removes all else, which Flink would never get to. */
    Optional<Path> keepNewestWholeCheckpoint() throws IOException {
        List<Path> newestFirst;
        try (Stream<Path> files = Files.list(checkpoints())) {
            newestFirst = files.filter(file -> CHECKPOINT.matcher(name(file)).matches())
                    .sorted(Comparator.comparingLong(JobFolder::number).reversed())
                    .toList();
        }
        Optional<StoredCheckpoint> whole = Optional.empty();
        for (Path folder : newestFirst) {
            whole = whole.isPresent() ? whole : StoredCheckpoint.open(folder);
        }
        removeAllBut(whole.map(StoredCheckpoint::files).orElse(Set.of()));
        return whole.map(StoredCheckpoint::folder);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private void removeAllBut(Set<Path> needed) throws IOException {
        try (Stream<Path> tree = Files.walk(checkpoints())) {
            for (Path file : tree.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                if (needed.stream().noneMatch(kept -> kept.startsWith(file))) {
                    Files.delete(file);
                }
            }
        }
    }

    private static long number(Path checkpoint) {
        return Long.parseLong(name(checkpoint).substring("chk-".length()));
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
