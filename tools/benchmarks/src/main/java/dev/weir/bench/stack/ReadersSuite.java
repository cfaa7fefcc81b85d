package dev.weir.bench.stack;

import dev.weir.bench.load.Latencies;
import dev.weir.bench.process.Effort;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.Finding;
import java.io.IOException;

/** The steady load while analysts read the ledger. */
public final class ReadersSuite {
    private static final String BESIDE = "with eight readers and an export";

    private ReadersSuite() {}

    public static void run(SharedStack shared, Effort effort, BenchReport report)
            throws IOException, InterruptedException {
        LoadedStack loaded = shared.warm();
        Readers readers = new Readers(loaded.stack(), report);
        try (readers) {
            // The readers' code is all cold.
            loaded.warmUp();
            readers.forgetTimes();
            effort.repeat(() -> {
                Latencies payments = loaded.steady(BESIDE).latencies();
                report.add(Finding.of(SteadySuite.MEASURE + BESIDE + ", p50 in ms", payments.p50()));
                report.add(Finding.atMost(SteadySuite.MEASURE + BESIDE + ", p99 in ms", payments.p99(), 50));
            });
        }
        report.add(Finding.of("A reader's page meanwhile, p50 in ms", readers.medianPageMillis()));
    }
}
