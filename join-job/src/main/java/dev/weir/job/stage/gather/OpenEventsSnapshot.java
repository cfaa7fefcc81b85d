package dev.weir.job.stage.gather;

import static java.util.Objects.requireNonNull;

import dev.weir.job.runtime.state.Decoder;
import dev.weir.job.runtime.state.Encoder;
import dev.weir.job.stage.gather.OpenEvents.Open;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;
import org.apache.flink.runtime.state.AsyncSnapshotCallable;
import org.apache.flink.runtime.state.CheckpointStateOutputStream;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.CheckpointedStateScope;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.KeyGroupRangeOffsets;
import org.apache.flink.runtime.state.KeyGroupStatePartitionStreamProvider;
import org.apache.flink.runtime.state.KeyGroupsStateHandle;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.SnapshotResult;

/**
 * Writes {@link OpenEvents} as raw keyed state, in a checkpoint's background part. Each key group has its count and
 * then its events, so it rescales.
 */
final class OpenEventsSnapshot extends AsyncSnapshotCallable<SnapshotResult<KeyedStateHandle>> {
    private static final BytePrimitiveArraySerializer BYTES = BytePrimitiveArraySerializer.INSTANCE;

    private final List<Open> events;
    private final KeyGroupRange ownGroups;
    private final int allGroups;
    private final CheckpointStreamFactory streams;

    OpenEventsSnapshot(List<Open> events, KeyGroupRange ownGroups, int allGroups, CheckpointStreamFactory streams) {
        this.events = events;
        this.ownGroups = ownGroups;
        this.allGroups = allGroups;
        this.streams = streams;
    }

    static List<Open> read(Iterable<KeyGroupStatePartitionStreamProvider> groups) throws IOException {
        List<Open> events = new ArrayList<>();
        for (KeyGroupStatePartitionStreamProvider group : groups) {
            DataInputView in = new DataInputViewStreamWrapper(group.getStream());
            for (int left = new Decoder(BYTES.deserialize(in)).integer(); left > 0; left--) {
                events.add(Open.read(BYTES.deserialize(in)));
            }
        }
        return events;
    }

    @Override
    protected SnapshotResult<KeyedStateHandle> callInternal() throws IOException {

        if (events.isEmpty()) {
            return SnapshotResult.empty();
        }
        Map<Integer, List<Open>> byGroup = events.stream()
                .collect(
                        Collectors.groupingBy(open -> KeyGroupRangeAssignment.assignToKeyGroup(open.key(), allGroups)));
        CheckpointStateOutputStream file = streams.createCheckpointStateOutputStream(CheckpointedStateScope.EXCLUSIVE);
        snapshotCloseableRegistry.registerCloseable(file);
        KeyGroupRangeOffsets offsets = new KeyGroupRangeOffsets(ownGroups);
        DataOutputView out = new DataOutputViewStreamWrapper(file);
        for (int group : ownGroups) {
            List<Open> ofGroup = byGroup.getOrDefault(group, List.of());
            offsets.setKeyGroupOffset(group, file.getPos());
            BYTES.serialize(new Encoder().number(ofGroup.size()).done(), out);
            for (Open open : ofGroup) {
                BYTES.serialize(open.bytes(), out);
            }
        }
        if (!snapshotCloseableRegistry.unregisterCloseable(file)) {
            throw new IOException("the checkpoint was cancelled");
        }
        return SnapshotResult.of(new KeyGroupsStateHandle(offsets, requireNonNull(file.closeAndGetHandle())));
    }

    @Override
    protected void cleanupProvidedResources() {}
}
