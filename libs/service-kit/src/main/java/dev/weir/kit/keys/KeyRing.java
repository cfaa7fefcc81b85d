package dev.weir.kit.keys;

import dev.weir.kafka.KafkaSettings;
import dev.weir.kafka.TopicAdmin;
import dev.weir.kit.auth.Role;
import dev.weir.kit.http.ProblemException;
import dev.weir.kit.publish.Appended;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.Topic;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.jboss.logging.Logger;

/** The installation's keys, held in memory, so that checking one needs neither Kafka nor Redis. */
@Singleton
public final class KeyRing {
    /** The actor that issues the first keys. */
    public static final String ENVIRONMENT = "environment";

    private static final Logger LOG = Logger.getLogger(KeyRing.class);

    private static final Duration READ_TIMEOUT = Duration.ofSeconds(10);

    private final Secrets secrets;
    private final KafkaSettings kafka;
    private final KeyTable table;
    private final Publisher publisher;
    private final KeyFollower follower;

    KeyRing(Secrets secrets, KafkaSettings kafka, Publisher publisher, KeyFollower follower) {
        this.secrets = secrets;
        this.kafka = kafka;
        this.publisher = publisher;
        this.follower = follower;
        this.table = follower.table();
    }

    @Startup(Publisher.STARTED + 1)
    void load() {
        try (Admin admin = kafka.admin()) {
            awaitApplied(new TopicAdmin(admin).end(Topic.KEYS) - 1);
        }
        // In this order, so that another installation's secrets replace no key of this one.
        secrets.cardKeyCheck().ifPresent(this::checkCardKey);
        secrets.firstKeyHashes().forEach(this::enrolFirstKey);
    }

    public Optional<KeyTable.Key> verify(String key) {
        return table.withHash(ApiKeys.hash(key));
    }

    public KeyTable table() {
        return table;
    }

    /** Blocks until the table has seen the record, and so shows whether it took effect. */
    public Appended write(KeyRecord record) {
        // Each record has a Kafka key of its own, so that compaction keeps them all.
        Appended place = publisher
                .append(Topic.KEYS, UUID.randomUUID().toString(), record)
                .join();
        awaitApplied(place.offset());
        return place;
    }

    /** Of two services that start at once, both write, and both then read the same winner. */
    private void checkCardKey(String check) {
        if (table.cardKeyCheck().isEmpty()) {
            write(new KeyRecord.CardKeyChecked(check));
        }
        if (!table.cardKeyCheck().equals(Optional.of(check))) {
            throw new IllegalStateException("WEIR_CARD_HASH_KEY is not the key that this installation began with;"
                    + " with another, no card would match its history or its list entries");
        }
    }

    private void enrolFirstKey(Role role, String hash) {
        if (!table.wasIssued(hash)) {
            write(new KeyRecord.Issued(role.jsonName(), role, hash, ENVIRONMENT));
        }
        if (table.withHash(hash).filter(key -> key.role() == role).isEmpty()) {
            LOG.warnf("%s is not a live %s key: it was revoked or replaced", Secrets.variableOf(role), role);
        }
    }

    private void awaitApplied(long offset) {
        try {
            if (follower.awaitApplied(offset, READ_TIMEOUT)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw ProblemException.unavailable("kafka_unavailable", "the keys topic was not read in time");
    }
}
