package dev.weir.bench.topics;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.bench.load.Latencies;
import dev.weir.bench.load.Payment;
import dev.weir.bench.load.Velocity;
import dev.weir.bench.process.Child;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.WrongAnswerException;
import dev.weir.bench.rivals.Relay;
import dev.weir.bench.rivals.Tail;
import dev.weir.model.log.Input;
import dev.weir.model.log.Topic;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Drives one contender, topic to topic. A payment is timed from when it was due on events until it is read from
 * decisions; a relay from enriched stands in for the alert service. Each run checks the payments that were counted.
 */
final class TopicRig implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final Duration FINGERPRINT_LEAD = Duration.ofMillis(200);
    private static final int BURST_FINGERPRINT_LEAD = 2000;
    private static final int SPREAD_STEP = 10_007;
    private static final int TRAILING_PER_SECOND = 20;
    private static final Pattern COUNT = Pattern.compile('"' + Velocity.COUNT + "\":(\\d+)");

    private record Run(long firstNumber, Latencies latencies, AtomicLong counted) {}

    private final Contender contender;
    private final BenchReport report;
    private final Child process;
    private final Feeder feeder;
    private final Relay relay;
    private final Tail decisions;
    private final Map<String, Long> paymentsByUser = new HashMap<>();
    private volatile Run run = new Run(0, new Latencies(1, 0), new AtomicLong());
    private long nextNumber;
    private long nextFingerprinted;

    TopicRig(Broker broker, Contender contender, int parallelism, BenchReport report)
            throws IOException, InterruptedException {
        this.contender = contender;
        this.report = report;
        process = broker.start(contender, parallelism);
        feeder = new Feeder(broker.settings(), contender.getsTicks());
        relay = new Relay(broker.settings(), Topic.ENRICHED, Topic.DECISIONS);
        decisions = new Tail(broker.settings(), Topic.DECISIONS, this::onDecision);
        feeder.write(new Input.PolicySubmitted("", Velocity.within(Velocity.WINDOW_MILLIS), null, "bench", null));
        feeder.flush();
    }

    /** Fills the windows through imported history, which no contender has to answer. */
    void fill(TopicTraffic traffic, int payments) {
        Instant first = Instant.now().minusMillis(payments);
        for (int n = 0; n < payments; n++) {
            Payment payment = traffic.payment(-1L - n);
            count(payment);
            feeder.write(new Input.PastEventImported(payment.event(), first.plusMillis(n)));
        }
    }

    Latencies paced(String what, TopicTraffic traffic, int perSecond, int seconds) throws InterruptedException {
        return send(what, traffic, new Latencies(perSecond, perSecond * seconds), perSecond, FINGERPRINT_LEAD, true);
    }

    /** For a contender that loses payments: waits a little, and checks nothing. */
    Latencies lossy(TopicTraffic traffic, int perSecond, int seconds, Duration lead) throws InterruptedException {
        return send("with losses", traffic, new Latencies(perSecond, perSecond * seconds), perSecond, lead, false);
    }

    /** Sends as fast as Kafka takes them, and returns the payments answered per second. */
    double burst(String what, TopicTraffic traffic, int payments) throws InterruptedException {
        Latencies all = new Latencies(Double.POSITIVE_INFINITY, payments);
        double rate = send(what, traffic, all, BURST_FINGERPRINT_LEAD, Duration.ofSeconds(1), true)
                .answersPerSecond();
        report.note("    %.0f payments a second", rate);
        return rate;
    }

    private Latencies send(
            String what, TopicTraffic traffic, Latencies latencies, int perSecond, Duration lead, boolean checked)
            throws InterruptedException {
        int ahead = Math.max(1, (int) (perSecond * lead.toMillis() / 1000));
        // Fingerprints left from the last run may be too old by now, so their payments are passed over.
        nextNumber = nextFingerprinted;
        fingerprintUpTo(nextNumber + ahead, traffic);
        feeder.flush();
        run = new Run(nextNumber, latencies, new AtomicLong());
        AtomicLong expected = new AtomicLong();
        latencies.send(number -> expected.addAndGet(pay(traffic, ahead)));
        Duration gap = Duration.ofMillis(1000 / Math.min(perSecond, TRAILING_PER_SECOND));
        long deadline = System.nanoTime() + (checked ? PATIENCE : lead.plusSeconds(5)).toNanos();
        while (!latencies.awaitAll(gap) && System.nanoTime() < deadline) {
            // Without ticks, only later traffic moves the watermark past the last payments.
            if (contender == Contender.TEXTBOOK_DEFAULT) {
                pay(traffic, ahead);
            }
        }
        report.note("  %s, %s: %s", contender, what, latencies);
        if (checked) {
            WrongAnswerException.check(contender + " answered", latencies.answered(), latencies.requests());
        }
        if (checked && contender.countsPayments()) {
            WrongAnswerException.check(contender + " counted", run.counted().get(), expected.get());
        }
        return latencies;
    }

    /** Returns the count that its answer must carry. */
    private long pay(TopicTraffic traffic, int ahead) {
        Payment payment = traffic.payment(nextNumber++);
        fingerprintUpTo(nextNumber + ahead, traffic);
        feeder.write(Input.EventPosted.of(payment.event()));
        return count(payment);
    }

    private void fingerprintUpTo(long number, TopicTraffic traffic) {
        for (; nextFingerprinted < number; nextFingerprinted++) {
            feeder.write(Payment.fingerprintOf(TopicTraffic.deviceOf(nextFingerprinted)));
            for (int n = 0; n < traffic.hotFingerprints(); n++) {
                feeder.write(Payment.fingerprintOf("hot"));
            }
            for (int n = 0; n < traffic.spreadFingerprints(); n++) {
                feeder.write(Payment.fingerprintOf(TopicTraffic.deviceOf(nextFingerprinted + (n + 1L) * SPREAD_STEP)));
            }
        }
    }

    private long count(Payment payment) {
        return payment.userId() == null ? 0 : paymentsByUser.merge(payment.userId(), 1L, Long::sum);
    }

    private void onDecision(ConsumerRecord<String, byte[]> record) {
        Run current = run;
        long number = Long.parseLong(record.key().substring(Tail.PAYMENT_KEY_PREFIX.length()));
        Matcher count = COUNT.matcher(new String(record.value(), ISO_8859_1));
        // One step, so that the sum is whole when the last answer wakes the sender.
        synchronized (current.latencies()) {
            if (current.latencies().answer(number - current.firstNumber()) && count.find()) {
                current.counted().addAndGet(Long.parseLong(count.group(1)));
            }
        }
    }

    @Override
    public void close() {
        feeder.close();
        decisions.close();
        relay.close();
        process.close();
    }
}
