package dev.weir.alert.reference;

import dev.weir.alert.index.Indexes;
import dev.weir.alert.index.Stored;
import dev.weir.index.follow.Follower;
import dev.weir.index.redis.RedisStore;
import dev.weir.kit.publish.Appended;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.Input;
import dev.weir.model.log.Topic;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Supplier;

/** Writes to {@link Topic#REFERENCE} and follows it. Every method blocks. */
@Singleton
public final class ReferenceLog {
    private final Publisher publisher;
    private final Follower follower;

    ReferenceLog(Publisher publisher, Indexes indexes, @All List<ReferencePart> parts) {
        this.publisher = publisher;
        this.follower = indexes.start("reference", List.of(Topic.REFERENCE), new ReferenceProjection(parts));
    }

    /** Returns the last input's place, once both the next event and the next read will see them all. */
    public Appended write(List<? extends Input> inputs) {
        List<Appended> places = RedisStore.await(publisher.publishAll(inputs));
        Appended last = places.get(places.size() - 1);
        follower.await(Topic.REFERENCE, last.partition(), last.offset());
        return last;
    }

    /** Brings the index up to the log's end, before a write that depends on what is there. */
    public Appended catchUp() {
        return write(List.of(Input.Tick.PLAIN));
    }

    public <T> T read(Supplier<T> read) {
        return Stored.whole(follower, read);
    }
}
