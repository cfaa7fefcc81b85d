package dev.weir.bench.topics;

import com.google.common.math.Quantiles;
import dev.weir.bench.load.Latencies;
import dev.weir.bench.load.RateSearch;
import dev.weir.bench.load.Steal;
import dev.weir.bench.process.Workplace;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.Finding;
import dev.weir.bench.report.WrongAnswerException;
import java.io.IOException;
import java.time.Duration;

/** The benchmarks that run from Kafka topic to Kafka topic. */
public final class TopicSuites {
    private static final String WARM_UP = "warm-up";
    private static final int PAYMENTS_IN_WINDOWS = 100_000;
    private static final int BURSTS = 3;

    /** Lets the last burst's intervals close, so that no device is in two of them. */
    private static final Duration BETWEEN_BURSTS = Duration.ofSeconds(6);

    private record Timings(Latencies slow, Latencies fast) {}

    private TopicSuites() {}

    public static void headline(Workplace workplace, BenchReport report) throws IOException, InterruptedException {
        try (Broker broker = new Broker(workplace)) {
            double weir = highestRate(broker, Contender.WEIR, 4000, report);
            double textbook = highestRate(broker, Contender.TEXTBOOK_TUNED, 400, report);
            report.add(Finding.atLeast(
                    "Highest rate with p99 within 100 ms, Weir / tuned textbook job", weir / textbook, 5));
        }
    }

    public static void latency(Workplace workplace, BenchReport report) throws IOException, InterruptedException {
        try (Broker broker = new Broker(workplace)) {
            timings(broker, Contender.RELAY, report);
            Timings weir = timings(broker, Contender.WEIR, report);
            Timings textbook = timings(broker, Contender.TEXTBOOK_DEFAULT, report);
            compare("1/s", weir.slow(), textbook.slow(), report);
            compare("1,000/s", weir.fast(), textbook.fast(), report);
            try (TopicRig rig = new TopicRig(broker, Contender.TUMBLING, 1, report)) {
                rig.lossy(TopicTraffic.even(), 100, 1, Duration.ofMillis(200));
                Latencies run = rig.lossy(TopicTraffic.even(), 100, 10, Duration.ofSeconds(1));
                report.note(
                        "    it missed %.0f%% of pairs a second apart", 100 - 100.0 * run.answered() / run.requests());
            }
        }
    }

    public static void streams(Workplace workplace, BenchReport report) throws IOException, InterruptedException {
        try (Broker broker = new Broker(workplace)) {
            double ratio = joinRate(broker, Contender.WEIR, report) / joinRate(broker, Contender.STREAMS, report);
            report.add(Finding.atLeast("Join throughput topic to topic, Weir / Kafka Streams", ratio, 1));
        }
    }

    /** At a parallelism of 2, since a single task has no skew. */
    public static void skew(Workplace workplace, BenchReport report) throws IOException, InterruptedException {
        try (Broker broker = new Broker(workplace);
                TopicRig rig = new TopicRig(broker, Contender.WEIR, 2, report)) {
            TopicTraffic even = TopicTraffic.even().withMerchants(1000);
            rig.paced(WARM_UP, even, 1, 1);
            rig.paced(WARM_UP, even.withMoreFingerprints(1, 1), 1500, 25);
            double device = skewedOverEven(
                    rig,
                    "90% of fingerprints on one device",
                    even.withMoreFingerprints(9, 0),
                    even.withMoreFingerprints(0, 9),
                    15_000);
            report.add(Finding.atLeast("Throughput, one device with 90% of fingerprints / even", device, 0.8));
            double merchant = skewedOverEven(rig, "one merchant", even.withMerchants(1), even, 30_000);
            report.add(Finding.atLeast("Throughput, one merchant with all payments / even", merchant, 0.8));
        }
    }

    private static int highestRate(Broker broker, Contender contender, int firstRate, BenchReport report)
            throws IOException, InterruptedException {
        try (TopicRig rig = new TopicRig(broker, contender, 1, report)) {
            TopicTraffic traffic = TopicTraffic.zipf();
            rig.fill(traffic, PAYMENTS_IN_WINDOWS);
            rig.paced(WARM_UP, traffic, 1, 1);
            rig.paced(WARM_UP, traffic, firstRate, RateSearch.SUSTAINED_SECONDS);
            int highest = RateSearch.sustained(
                    firstRate, report, (rate, seconds) -> rig.paced(rate + "/s", traffic, rate, seconds));
            WrongAnswerException.check(contender + " held some rate", Math.min(highest, 1), 1);
            report.note("    highest rate: %d/s", highest);
            return highest;
        }
    }

    private static Timings timings(Broker broker, Contender contender, BenchReport report)
            throws IOException, InterruptedException {
        try (TopicRig rig = new TopicRig(broker, contender, 1, report)) {
            TopicTraffic traffic = TopicTraffic.even();
            rig.paced(WARM_UP, traffic, 1, 1);
            rig.paced(WARM_UP, traffic, 2000, RateSearch.SUSTAINED_SECONDS);
            Latencies fast =
                    Steal.avoiding(report, () -> rig.paced("1,000/s", traffic, 1000, RateSearch.SUSTAINED_SECONDS));
            return new Timings(rig.paced("1/s", traffic, 1, 10), fast);
        }
    }

    private static void compare(String rate, Latencies weir, Latencies textbook, BenchReport report) {
        String measure = "Time to a decision at %s, %s, Weir / default textbook job";
        report.add(Finding.atMost(measure.formatted(rate, "p50"), weir.p50() / textbook.p50(), 0.1));
        report.add(Finding.atMost(measure.formatted(rate, "p99"), weir.p99() / textbook.p99(), 0.2));
    }

    private static double joinRate(Broker broker, Contender contender, BenchReport report)
            throws IOException, InterruptedException {
        try (TopicRig rig = new TopicRig(broker, contender, 1, report)) {
            // Paced, so that the compilers get their turn.
            rig.paced(WARM_UP, TopicTraffic.anonymous(), 1, 1);
            rig.paced(WARM_UP, TopicTraffic.anonymous(), 4000, 20);
            double[] rates = new double[BURSTS];
            for (int n = 0; n < BURSTS; n++) {
                Thread.sleep(BETWEEN_BURSTS.toMillis());
                rates[n] = rig.burst("100,000 devices", TopicTraffic.anonymous(), 100_000);
            }
            return Quantiles.median().compute(rates);
        }
    }

    /** Even, skewed, skewed, even: so that neither gains from coming later, to warmer code or to larger state. */
    private static double skewedOverEven(
            TopicRig rig, String skew, TopicTraffic skewed, TopicTraffic even, int payments)
            throws InterruptedException {
        double evenRates = rig.burst("even", even, payments);
        double skewedRates = rig.burst(skew, skewed, payments) + rig.burst(skew, skewed, payments);
        return skewedRates / (evenRates + rig.burst("even", even, payments));
    }
}
