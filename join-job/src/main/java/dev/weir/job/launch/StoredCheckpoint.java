package dev.weir.job.launch;

import static java.util.Objects.requireNonNull;

import dev.weir.job.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.state.IncrementalKeyedStateHandle.HandleAndLocalPath;
import org.apache.flink.runtime.state.IncrementalRemoteKeyedStateHandle;
import org.apache.flink.runtime.state.KeyGroupsStateHandle;
import org.apache.flink.runtime.state.OperatorStateHandle;
import org.apache.flink.runtime.state.StateObject;
import org.apache.flink.runtime.state.filesystem.FileStateHandle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A checkpoint's folder on the local disk, which is whole: this release can restore it.
 *
 * @param files all that it needs, most of which it shares with other checkpoints
 */
record StoredCheckpoint(Path folder, Set<Path> files) {
    private static final Logger LOG = LoggerFactory.getLogger(StoredCheckpoint.class);

    /** Says in the log why a checkpoint is of no use. An error of the disk is thrown, as it may pass. */
    static Optional<StoredCheckpoint> open(Path folder) throws IOException {
        Path metadata = folder.resolve("_metadata");
        if (!Files.exists(metadata)) {
            return unusable(folder, "it was never completed");
        }
        DataInputStream bytes = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(metadata)));
        Collection<OperatorState> operators;
        try {
            operators = Checkpoints.loadCheckpointMetadata(
                            bytes, StoredCheckpoint.class.getClassLoader(), "file:" + folder)
                    .getOperatorStates();
        } catch (IOException | RuntimeException e) {
            return unusable(folder, "its _metadata is damaged");
        }
        Optional<String> ofThisFormat = Optional.of(Pipeline.uid("entities"));
        if (operators.stream().map(OperatorState::getOperatorUid).noneMatch(ofThisFormat::equals)) {
            return unusable(folder, "it has the state format of another release");
        }
        Set<Path> files = new HashSet<>(Set.of(metadata));
        for (FileStateHandle handle : filesOf(operators)) {
            Path file = Path.of(handle.getFilePath().getPath());
            if (!Files.exists(file) || Files.size(file) < handle.getStateSize()) {
                return unusable(folder, file + " is missing or cut off");
            }
            // Flink would take the file as its own, and delete it from under the job that it belongs to.
            if (!file.toRealPath().startsWith(requireNonNull(folder.getParent()))) {
                return unusable(folder, "it was copied here, and still points to " + file);
            }
            files.add(file.toRealPath());
        }
        return Optional.of(new StoredCheckpoint(folder, files));
    }

    private static List<FileStateHandle> filesOf(Collection<OperatorState> operators) {
        return operators.stream()
                .flatMap(operator -> operator.getDiscardables().stream())
                .flatMap(StoredCheckpoint::streamsOf)
                .filter(FileStateHandle.class::isInstance)
                .map(FileStateHandle.class::cast)
                .toList();
    }

    private static Stream<? extends StateObject> streamsOf(StateObject state) {
        if (state instanceof IncrementalRemoteKeyedStateHandle rocksDb) {
            return Stream.concat(
                    Stream.of(rocksDb.getMetaDataStateHandle()),
                    Stream.concat(rocksDb.getSharedState().stream(), rocksDb.getPrivateState().stream())
                            .map(HandleAndLocalPath::getHandle));
        }
        if (state instanceof KeyGroupsStateHandle keyed) {
            return Stream.of(keyed.getDelegateStateHandle());
        }
        return Stream.of(state instanceof OperatorStateHandle unkeyed ? unkeyed.getDelegateStateHandle() : state);
    }

    private static Optional<StoredCheckpoint> unusable(Path folder, String why) {
        LOG.warn("Passing over the checkpoint {}: {}", folder, why);
        return Optional.empty();
    }
}
