package dev.weir.alert.subject;

import dev.weir.alert.log.TopicFacts;
import dev.weir.alert.review.EventLedger;
import dev.weir.ledger.LedgerUnavailableException;
import dev.weir.ledger.erasure.ErasureTables;
import dev.weir.ledger.follow.Follower;
import dev.weir.model.decision.Decision;
import dev.weir.model.erasure.Redaction;
import dev.weir.model.log.Topic;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** For whatever hands on data that the ledger has not cleaned yet. Every method blocks. */
@Singleton
public final class Erasures {
    private final Follower follower;
    private final TopicFacts topics;

    Erasures(EventLedger ledger, TopicFacts topics) {
        this.follower = ledger.actions();
        this.topics = topics;
    }

    /** What may still be told of a decision from Kafka. It throws while a restored ledger may lack an erasure. */
    public Decision shown(Decision decision) {
        if (!follower.status().caughtUp()) {
            throw new LedgerUnavailableException("the ledger is still reading erasures from Kafka");
        }
        return Redaction.apply(
                decision, follower.read(sql -> new ErasureTables(sql).among(ErasureTables.toldOfBy(decision))));
    }

    /** A read that sees every erasure that the log has by now. */
    public <T> T readAfterAll(Function<Handle, T> read) {
        follower.await(topics.ends(List.of(Topic.CONTROL)));
        return follower.read(read);
    }
}
