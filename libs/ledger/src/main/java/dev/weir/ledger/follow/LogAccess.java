package dev.weir.ledger.follow;

import dev.weir.kafka.LogGap;
import dev.weir.model.log.DeadLetter;
import org.apache.kafka.common.KafkaException;

/** Where a {@link Follower} reports what it cannot use. */
public interface LogAccess {

    /** Returns once Kafka has the letter, and throws a {@link KafkaException} if it has not. */
    void deadLetter(DeadLetter letter);

    void gap(String follower, LogGap gap);
}
