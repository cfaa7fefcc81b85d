package dev.weir.bench.operators;

import static java.util.Objects.requireNonNull;

import dev.weir.bench.load.Payment;
import dev.weir.bench.operators.Shoppers.Extra;
import dev.weir.bench.process.Workplace;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.Finding;
import dev.weir.bench.report.WrongAnswerException;
import dev.weir.job.runtime.message.Body;
import dev.weir.job.runtime.message.Message;
import dev.weir.model.event.Event;
import dev.weir.model.feature.FeatureDefinition;
import dev.weir.model.log.Input;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.JoinSettings;
import dev.weir.policy.DefaultPolicy;
import dev.weir.policy.Policy;
import dev.weir.policy.model.ModelSource;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.checkpoint.CheckpointType;
import org.apache.flink.runtime.checkpoint.SavepointType;

/**
 * What a payment costs the job's three stages under the default policy, on one thread and without Kafka. Each
 * millisecond brings a fingerprint, and a payment with six entities and a BIN.
 */
public final class JobSuite {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int MERCHANTS = 50;
    private static final int WATERMARK_MILLIS = 10;

    private JobSuite() {}

    private record Figures(double micros, long stateBytes, long uncompressedBytes) {}

    public static void run(Workplace workplace, BenchReport report) throws Exception {
        int payments = workplace.effort().size(50_000, 1_000);
        // This one warms the code up.
        measure(workplace.scratch(), payments, Extra.NOTHING);
        workplace.effort().repeat(() -> {
            for (Extra extra : Extra.values()) {
                Figures figures = measure(workplace.scratch(), payments, extra);
                String what = "The job alone, a payment with "
                        + extra.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " more";
                report.note("  %s: %d bytes of state before compression", what, figures.uncompressedBytes());
                report.add(Finding.of(what + ", µs of the thread", figures.micros()));
                report.add(Finding.of(what + ", bytes in RocksDB's files", (double) figures.stateBytes()));
            }
        });
    }

    private static Figures measure(Path scratch, int payments, Extra extra) throws Exception {
        try (Stages job = new Stages(scratch)) {
            Map<String, FeatureDefinition> features = Policy.parse(
                            DefaultPolicy.text(), JoinSettings.INITIAL.spans(), ModelSource.NONE)
                    .features();
            job.handle(List.of(job.message(-1, new Input.PolicySubmitted("", features, null, "bench", null))), -1);
            Random random = new Random(1);
            Tally.ByKey tallies = new Tally.ByKey();
            long nanos = 0;
            long decided = 0;
            for (int first = 0; first < payments; first += WATERMARK_MILLIS) {
                List<Message> inputs = new ArrayList<>();
                for (int number = first; number < first + WATERMARK_MILLIS; number++) {
                    Event payment = Shoppers.payment(random, MERCHANTS, extra);
                    inputs.add(job.message(number, Payment.fingerprintOf(requireNonNull(payment.deviceId()))));
                    inputs.add(job.message(number, Input.EventPosted.of(payment)));
                }
                long began = THREADS.getCurrentThreadCpuTime();
                List<Body.Result> results = job.handle(inputs, first + WATERMARK_MILLIS - 1);
                nanos += THREADS.getCurrentThreadCpuTime() - began;
                decided += results.size();
                results.forEach(result -> check((JobOutput.Facts) result.output(), tallies));
            }
            WrongAnswerException.check("the job decided", decided, payments);
            job.handle(List.of(), payments + Duration.ofMinutes(1).toMillis());
            return new Figures(
                    nanos / 1e3 / payments,
                    job.stateBytes(1, CheckpointType.CHECKPOINT) / payments,
                    job.stateBytes(2, SavepointType.savepoint(SavepointFormatType.CANONICAL)) / payments);
        }
    }

    private static void check(JobOutput.Facts facts, Tally.ByKey tallies) {
        Event payment = facts.event();
        Tally user = tallies.of("user", requireNonNull(payment.userId()));
        Tally merchant = tallies.of("merchant", requireNonNull(payment.merchantId()));
        Tally.check(facts.features(), "user_payments_30d", user.payments());
        Tally.check(facts.features(), "user_avg_30d", user.average());
        Tally.check(facts.features(), "merchant_payments_24h", merchant.payments());
        Tally.check(facts.features(), "merchant_avg_24h", merchant.average());
        Tally.check(facts.features(), "user_cards_1h", user.add(payment).cards());
        merchant.add(payment);
    }
}
