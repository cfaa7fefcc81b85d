package dev.weir.alert.log;

import dev.weir.kit.Blocking;
import dev.weir.kit.publish.Appended;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.Topic;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Writes to {@link Topic#CONTROL}. It is compacted, so a record that must stay needs a key of its own. */
@Singleton
public final class ControlLog {
    private final Publisher publisher;

    /** Without a record, it removes what was written under the key. */
    public record Entry(String key, @Nullable Object record) {}

    ControlLog(Publisher publisher) {
        this.publisher = publisher;
    }

    /** Blocks until Kafka has it. */
    public Appended append(String key, Object record) {
        return Blocking.await(publisher.append(Topic.CONTROL, key, record));
    }

    /** Blocks until Kafka has all the entries, and returns the last offset, or -1 if there were none. */
    public long append(List<Entry> entries) {
        List<CompletableFuture<Appended>> writes = entries.stream()
                .map(entry -> publisher.append(Topic.CONTROL, entry.key(), entry.record()))
                .toList();
        return writes.stream()
                .mapToLong(write -> Blocking.await(write).offset())
                .max()
                .orElse(-1);
    }
}
