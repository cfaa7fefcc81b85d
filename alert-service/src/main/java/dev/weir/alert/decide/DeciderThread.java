package dev.weir.alert.decide;

import dev.weir.alert.index.Pause;
import dev.weir.alert.reference.policy.PolicyStore;
import dev.weir.alert.startup.Installation;
import dev.weir.index.progress.JobProgress;
import dev.weir.kafka.KafkaSettings;
import dev.weir.kafka.LogGap;
import dev.weir.kit.publish.Publisher;
import dev.weir.model.decision.Verdict;
import dev.weir.model.log.DeadLetter;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.Topic;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs the {@link Decider} on a thread that does nothing else, and replaces it after a failure. */
@Startup
@Singleton
final class DeciderThread implements Decider.Observer {
    private static final Logger LOG = Logger.getLogger(DeciderThread.class);

    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(3);

    /** The session is the shortest that brokers allow by default: it is how long a killed instance holds its share. */
    private static final Map<String, String> CONSUMER = Map.of(
            ConsumerConfig.GROUP_ID_CONFIG, Topic.DECIDER_GROUP,
            ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic",
            ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, CooperativeStickyAssignor.class.getName(),
            ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, "6000",
            ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, "1000",
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "2000",
            ConsumerConfig.METADATA_MAX_AGE_CONFIG, "10000");

    /** A send that gave up would let a later revision overtake it. */
    private static final Map<String, String> PRODUCER =
            Map.of(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, String.valueOf(Integer.MAX_VALUE));

    private final KafkaSettings kafka;
    private final PolicySource policies;
    private final JobProgress progress;
    private final Publisher publisher;
    private final DeciderMetrics metrics;
    private final Thread thread = new Thread(this::run, "weir-decider");
    private volatile @Nullable Decider current;
    private volatile boolean stopping;

    /** The installation is asked for so that it has been checked first. */
    DeciderThread(
            Installation installation,
            KafkaSettings kafka,
            PolicyStore policies,
            JobProgress progress,
            Publisher publisher,
            MeterRegistry metrics) {
        this.kafka = kafka;
        this.policies = new CompiledPolicies(policies);
        this.progress = progress;
        this.publisher = publisher;
        this.metrics = new DeciderMetrics(metrics);
        Gauge.builder("weir.decider.lag", this::lagRecords)
                .description("Records that the job has written and this instance has yet to decide")
                .baseUnit("records")
                .register(metrics);
        thread.setDaemon(true);
        thread.start();
    }

    /** Empty while all is well. */
    Optional<String> problem() {
        Decider decider = current;
        if (decider == null || !decider.hasJoined()) {
            return Optional.of("joining its consumer group");
        }
        long version = decider.awaitedVersion();
        return version == 0 ? Optional.empty() : Optional.of("waiting for policy version " + version);
    }

    long lagRecords() {
        Decider decider = current;
        return decider == null ? 0 : decider.lagRecords();
    }

    private void run() {
        while (!stopping) {
            try {
                decideUntilStopped();
            } catch (RuntimeException e) {
                current = null;
                LOG.warnf("The decider starts again from its last commit: %s", e.toString());
                Pause.of(RETRY_PAUSE);
            }
        }
    }

    private void decideUntilStopped() {
        KafkaProducer<String, byte[]> producer = kafka.producer(PRODUCER);
        try {
            KafkaConsumer<String, byte[]> consumer = kafka.consumer(CONSUMER);
            try {
                loop(new Decider(consumer, producer, policies, this));
            } finally {
                consumer.close(CloseOptions.timeout(STOP_TIMEOUT));
            }
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    private void loop(Decider decider) {
        current = decider;
        decider.subscribe();
        long committed = System.nanoTime();
        while (!stopping) {
            decider.step();
            if (decider.isCommitDue(Duration.ofNanos(System.nanoTime() - committed))) {
                decider.commit();
                committed = System.nanoTime();
            }
        }
    }

    @Override
    public void decided(JobOutput.Facts facts, Verdict verdict, long appendedMillis) {
        metrics.decided(facts, verdict, appendedMillis);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The next report makes up for a lost one.
    public void progressed(JobOutput.Progress reported) {
        progress.record(reported);
    }

    @Override
    public void unreadable(DeadLetter letter) {
        publisher.deadLetter(letter).join();
    }

    @Override
    public void found(LogGap gap) {
        publisher.gapsOf(Decider.READER).found(gap);
    }

    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        stopping = true;
        thread.join(STOP_TIMEOUT.toMillis());
    }
}
