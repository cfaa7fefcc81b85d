package dev.weir.bench.ledger;

import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import dev.weir.bench.load.Steal;
import dev.weir.bench.process.Effort;
import dev.weir.bench.process.Workplace;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.Finding;
import dev.weir.ledger.events.EventQueries;
import dev.weir.ledger.events.EventWriter;
import dev.weir.ledger.events.Horizon;
import dev.weir.ledger.follow.Located;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** How the ledger, and Redis beside it, change with the number of payments. It uses no Kafka and no HTTP. */
public final class LedgerSuite {
    public enum Kind {
        SQLITE,
        POSTGRESQL
    }

    private static final String SERVER = "WEIR_TEST_POSTGRES";
    private static final Horizon HORIZON =
            new Horizon(Clock.fixed(Payments.START, ZoneOffset.UTC), Duration.ofDays(180));

    // A follower's batches: while it catches up, and at 1,000 payments a second.
    private static final int BACKLOG_BATCH = 1_800;
    private static final int LIVE_BATCH = 250;

    private static final int READS = 100;

    private final ScratchLedger ledger;
    private final Effort effort;
    private final BenchReport report;
    private final Payments payments;
    /** Each figure at the first size, by its name and the number of its run. */
    private final Map<String, Double> atFirst = new HashMap<>();

    private final SplittableRandom seeds = new SplittableRandom(1);
    private long written;

    /** A first read may come from memory at one size and from the disk at another. The second never needs the disk. */
    private record Timing(double firstMillis, double againMillis) {}

    private LedgerSuite(ScratchLedger ledger, Effort effort, BenchReport report, Payments payments) {
        this.ledger = ledger;
        this.effort = effort;
        this.report = report;
        this.payments = payments;
    }

    /** Whether the suite can run at these sizes. */
    public static boolean takes(List<Long> sizes) {
        long first = sizes.get(0);
        return first >= 1_000
                && first % 1_000 == 0
                && sizes.stream().allMatch(size -> size % first == 0)
                && sizes.equals(sizes.stream().distinct().sorted().toList());
    }

    public static void run(Workplace workplace, List<Kind> kinds, List<Long> sizes, BenchReport report)
            throws IOException, InterruptedException {
        Payments payments = new Payments(sizes.get(0));
        RedisGrowth.run(workplace, payments, sizes, report);
        String server = System.getenv(SERVER);
        for (Kind kind : kinds) {
            ScratchLedger ledger;
            if (kind == Kind.SQLITE) {
                ledger = ScratchLedger.inSqlite(workplace.newFolder("ledger"));
            } else if (server != null) {
                ledger = ScratchLedger.inPostgresql(server);
            } else {
                report.note("  PostgreSQL is not measured: set %s to a postgresql:// URL", SERVER);
                continue;
            }
            try (ledger) {
                sizes.forEach(new LedgerSuite(ledger, workplace.effort(), report, payments)::growTo);
            }
        }
    }

    /** Filling the ledger takes most of the time, so each run takes its own share of the last writes, and its own reads. */
    private void growTo(long size) {
        long live = payments.stretch() / 5;
        while (written < size - live) {
            double micros = write(Math.min(size - live, written + payments.stretch()), BACKLOG_BATCH);
            report.note("  %s, catching up to %,d payments: %.0f µs a payment", ledger.name(), written, micros);
        }
        String where = String.format(Locale.ROOT, "%s at %,d payments", ledger.name(), size);
        for (int run = 1; run <= effort.runs(); run++) {
            double micros = write(size - live + live * run / effort.runs(), LIVE_BATCH);
            report.note("  %s, a write: %.0f µs a payment", where, micros);
            growth(where, "a write", run, micros);
            double bytes = (double) ledger.bytesOnDisk().getAsLong() / written;
            report.add(Finding.atMost(where + ", bytes on disk a payment", bytes, 1_500));
        }
        new AnalystReads(size).all().forEach((name, page) -> read(where, name, page));
    }

    private void read(String where, String name, AnalystReads.Page page) {
        Duration warmUp = Duration.ofMillis(effort.size(3000, 0));
        for (long began = System.nanoTime(); System.nanoTime() - began < warmUp.toNanos(); ) {
            readTwice(page);
        }
        Duration patience = Duration.ofSeconds(effort.size(30, 0));
        for (int run = 1; run <= effort.runs(); run++) {
            List<Timing> timings = Steal.avoiding(
                    report,
                    patience,
                    () -> Stream.generate(() -> readTwice(page))
                            .limit(effort.size(READS, 3))
                            .toList());
            List<Double> firstMillis = Lists.transform(timings, Timing::firstMillis);
            double first = Quantiles.median().compute(firstMillis);
            double again = Quantiles.median().compute(Lists.transform(timings, Timing::againMillis));
            report.note("  %s, %s: median %.2f ms, and %.2f ms when read again", where, name, first, again);
            report.add(Finding.atMost(where + ", " + name + ", slowest in ms", Collections.max(firstMillis), 200));
            growth(where, name, run, first);
            growth(where, name + ", read again", run, again);
        }
    }

    private void growth(String where, String what, int run, double value) {
        Double first = atFirst.putIfAbsent(what + " " + run, value);
        if (first != null) {
            report.add(Finding.atMost(
                    String.format(Locale.ROOT, "%s / at %,d, %s", where, payments.stretch(), what), value / first, 2));
        }
    }

    /** Returns the microseconds in transactions for each payment. Another thread makes the next batch meanwhile. */
    private double write(long end, int batchSize) {
        long count = end - written;
        long nanos = 0;
        CompletableFuture<List<Located<EventWriter.Revision>>> next =
                making(written, Math.min(end, written + batchSize));
        while (written < end) {
            List<Located<EventWriter.Revision>> batch = next.join();
            written = Math.min(end, written + batchSize);
            next = making(written, Math.min(end, written + batchSize));
            long began = System.nanoTime();
            ledger.database().write(EventWriter.LOCK, sql -> {
                EventWriter.decided(sql, HORIZON, batch);
                return batch;
            });
            nanos += System.nanoTime() - began;
        }
        return nanos / 1e3 / count;
    }

    private CompletableFuture<List<Located<EventWriter.Revision>>> making(long first, long end) {
        return CompletableFuture.supplyAsync(() -> payments.log(first, end));
    }

    private Timing readTwice(AnalystReads.Page page) {
        long seed = seeds.nextLong();
        return new Timing(millisOf(page, seed), millisOf(page, seed));
    }

    private double millisOf(AnalystReads.Page page, long seed) {
        long began = System.nanoTime();
        ledger.database().read(sql -> {
            try (EventQueries events = new EventQueries(sql, HORIZON)) {
                page.read(events, new SplittableRandom(seed));
                return true;
            }
        });
        return (System.nanoTime() - began) / 1e6;
    }
}
