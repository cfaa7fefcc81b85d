package dev.weir.alert.decide;

import dev.weir.alert.log.Pause;
import dev.weir.alert.reference.policy.PolicyLog;
import dev.weir.alert.role.DecidePart;
import dev.weir.kit.publish.KafkaClients;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.log.Input;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.errors.WakeupException;
import org.jboss.logging.Logger;

/** Runs the {@link BrakeWatch} on its channel's thread, beside the decider. */
@Singleton
final class BrakeThread implements DecidePart, BrakeWatch.Host {
    private static final Logger LOG = Logger.getLogger(BrakeThread.class);
    private static final Duration REST = Duration.ofMillis(250);

    private final DeciderThread decider;
    private final Publisher publisher;
    private final Counter trips;
    private final BrakeWatch watch;
    private volatile boolean stopping;

    BrakeThread(
            DeciderThread decider,
            KafkaClients kafka,
            PolicyLog log,
            CompiledPolicies policies,
            Publisher publisher,
            MeterRegistry metrics) {
        this.decider = decider;
        this.publisher = publisher;
        this.trips = Counter.builder("weir.brake.trips")
                .description("Rules that this instance has asked to put in shadow, because their brakes tripped")
                .register(metrics);
        this.watch = new BrakeWatch(log, policies, this);
        kafka.poll("brakes", this::run);
    }

    /** After a failure it is called again, with the same consumer. */
    private void run(Consumer<String, byte[]> consumer) {
        try {
            while (!stopping) {
                if (!watch.step(consumer)) {
                    Pause.of(REST);
                }
            }
        } catch (WakeupException closing) {
            // The connector is closing the consumer.
        }
    }

    @Override
    public boolean isOnDuty() {
        return decider.holdsFirstPartition();
    }

    @Override
    public boolean isStopping() {
        return stopping;
    }

    @Override
    public long logTimeMillis() {
        return publisher.logTimeMillis();
    }

    @Override
    public void submit(Input.PolicySubmitted braked) {
        publisher.publish(braked).join();
        trips.increment(braked.braked().size());
        braked.braked().forEach(trip -> LOG.warnf("The brake of %s has tripped: %s", trip.ruleName(), trip.inWords()));
    }

    void stop(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event) {
        stopping = true;
    }
}
