package dev.weir.alert.review;

import dev.weir.alert.index.ControlLog;
import dev.weir.alert.index.Indexes;
import dev.weir.alert.index.Stored;
import dev.weir.alert.role.ConsolePart;
import dev.weir.index.decision.DecisionIndex;
import dev.weir.index.decision.DecisionProjection;
import dev.weir.index.follow.Follower;
import dev.weir.index.follow.FollowerOffsets;
import dev.weir.index.redis.RedisStore;
import dev.weir.kit.publish.Appended;
import dev.weir.model.log.Topic;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** What analysts look at: alerts, entities, recent decisions and statistics. Every method blocks. */
@Singleton
public final class ReviewIndex implements ConsolePart {
    private final RedisStore redis;
    private final ControlLog control;
    private final ReadingTurn turn;
    private final Follower follower;

    ReviewIndex(
            RedisStore redis,
            DecisionIndex decisions,
            ControlLog control,
            Indexes indexes,
            ReadingTurn turn,
            @All List<ReviewPart> parts) {
        this.redis = redis;
        this.control = control;
        this.turn = turn;
        this.follower = indexes.start(
                "review", List.of(Topic.DECISIONS, Topic.CONTROL), new ReviewProjection(redis, decisions, parts));
    }

    /** The read sees every decision that a gateway has been told. */
    public <T> T read(Supplier<T> read) {
        return Stored.whole(follower, () -> {
            follower.await(RedisStore.await(FollowerOffsets.load(redis, DecisionProjection.NAME))
                    .offsets());
            turn.take();
            return read.get();
        });
    }

    /** For a read whose result is not on the heap, so that a slow download keeps no other reader waiting. */
    public void finishReading() {
        turn.giveBack();
    }

    /** Returns the broker's time, once the next read will see the action. */
    public Instant write(AlertAction action) {
        Appended place = control.append(AlertAction.newKey(), action);
        follower.await(Topic.CONTROL, place.partition(), place.offset());
        return place.time();
    }
}
