package dev.weir.kit.publish;

import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import io.smallrye.reactive.messaging.kafka.KafkaConsumer;
import io.smallrye.reactive.messaging.kafka.KafkaProducer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.Executor;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.jboss.logging.Logger;

/**
 * The clients that the connector makes for its channels, and closes when the service stops. They serve what a stream of
 * messages cannot: append times, a tick for each partition, and offsets that move only with their results.
 */
@Singleton
public final class KafkaClients {
    private static final Logger LOG = Logger.getLogger(KafkaClients.class);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);

    private final KafkaClientService connector;

    /** It returns when the service stops. */
    public interface PollLoop {
        void run(Consumer<String, byte[]> consumer);
    }

    KafkaClients(KafkaClientService connector) {
        this.connector = connector;
    }

    public Producer<String, byte[]> producer(String channel) {
        return outgoing(channel)
                .runOnSendingThread(producer -> {
                    return producer;
                })
                .await()
                .indefinitely();
    }

    /** The thread on which a send may block. */
    Executor sendingThread(String channel) {
        KafkaProducer<String, byte[]> outgoing = outgoing(channel);
        return work -> outgoing.runOnSendingThread(producer -> {
                    work.run();
                })
                .subscribe()
                .with(done -> {});
    }

    /** For one thread of the caller's. */
    Consumer<String, byte[]> consumer(String channel) {
        return incoming(channel)
                .runOnPollingThread(consumer -> {
                    return consumer;
                })
                .await()
                .indefinitely();
    }

    /** Gives the loop the channel's consumer and polling thread. No consumer can be made while no broker's name resolves. */
    public void poll(String channel, PollLoop loop) {
        incoming(channel)
                .runOnPollingThread(consumer -> {
                    loop.run(consumer);
                })
                .onFailure()
                .invoke(failure -> LOG.warnf("The reader of %s starts again: %s", channel, failure))
                .onFailure()
                .retry()
                .withBackOff(RETRY_PAUSE, RETRY_PAUSE)
                .indefinitely()
                .subscribe()
                .with(ended -> {});
    }

    private KafkaProducer<String, byte[]> outgoing(String channel) {
        return connector.getProducer(channel);
    }

    private KafkaConsumer<String, byte[]> incoming(String channel) {
        return connector.getConsumer(channel);
    }
}
