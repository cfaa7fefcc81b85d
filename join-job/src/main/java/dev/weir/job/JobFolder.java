package dev.weir.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** Where a job that runs without a cluster keeps its checkpoints and its working files. */
record JobFolder(Path root) {
    private static final String CHECKPOINT_PREFIX = "chk-";
    private static final String COMPLETION_MARK = "_metadata";

    Path checkpoints() {
        return root.resolve("checkpoints");
    }

    /** Emptied first: what a killed process left there is of no use. */
    Path freshScratch() throws IOException {
        Path scratch = root.resolve("scratch");
        FileUtils.deleteDirectory(scratch.toFile());
        return Files.createDirectories(scratch);
    }

    /** Returns the newest complete checkpoint, and removes the others, which Flink would never get to. */
    Optional<Path> keepLatestCheckpoint() throws IOException {
        List<Path> all;
        try (Stream<Path> files = Files.list(Files.createDirectories(checkpoints()))) {
            all = files.filter(file -> name(file).startsWith(CHECKPOINT_PREFIX)).toList();
        }
        Optional<Path> latest = all.stream()
                .filter(checkpoint -> Files.exists(checkpoint.resolve(COMPLETION_MARK)))
                .max(Comparator.comparingLong(
                        checkpoint -> Long.parseLong(name(checkpoint).substring(CHECKPOINT_PREFIX.length()))));
        for (Path checkpoint : all) {
            if (!latest.equals(Optional.of(checkpoint))) {
                FileUtils.deleteDirectory(checkpoint.toFile());
            }
        }
        return latest;
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
