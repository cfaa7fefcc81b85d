package dev.weir.alert.ledger;

import dev.weir.kafka.LogGap;
import dev.weir.kit.publish.KafkaClients;
import dev.weir.kit.publish.Publisher;
import dev.weir.ledger.Database;
import dev.weir.ledger.follow.Follower;
import dev.weir.ledger.follow.LogAccess;
import dev.weir.ledger.follow.Projection;
import dev.weir.model.log.DeadLetter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.KafkaException;

/** Starts the followers that write the ledger, reports on them, and stops them. */
@Singleton
public final class LedgerFollowers implements LogAccess {
    private final Database database;
    private final KafkaClients kafka;
    private final Publisher publisher;
    private final MeterRegistry metrics;
    private final List<Follower> running = new CopyOnWriteArrayList<>();

    LedgerFollowers(Database database, KafkaClients kafka, Publisher publisher, MeterRegistry metrics) {
        this.database = database;
        this.kafka = kafka;
        this.publisher = publisher;
        this.metrics = metrics;
    }

    /** What each follower's channel names as its kafka-configuration. */
    @Produces
    @Singleton
    @Identifier("ledger")
    static Map<String, Object> consumerSettings() {
        return Follower.CONSUMER;
    }

    /** It runs on the channel ledger-NAME, which application.properties declares. */
    public Follower start(Projection<?> projection) {
        Follower follower = new Follower(database, this, projection);
        running.add(follower);
        Gauge.builder("weir.ledger.lag", follower, one -> (double) one.status().lag())
                .description("Records that the ledger has yet to apply")
                .baseUnit("records")
                .tag("follower", follower.name())
                .register(metrics);
        kafka.poll("ledger-" + follower.name(), follower::run);
        return follower;
    }

    List<Follower> running() {
        return running;
    }

    @Override
    public void deadLetter(DeadLetter letter) {
        try {
            publisher.deadLetter(letter).join();
        } catch (CompletionException e) {
            throw new KafkaException("Kafka did not take a dead letter");
        }
    }

    @Override
    public void gap(String follower, LogGap gap) {
        publisher.gapsOf(follower).found(gap);
    }

    void stop(@Observes ShutdownEvent event) {
        running.forEach(Follower::close);
    }
}
