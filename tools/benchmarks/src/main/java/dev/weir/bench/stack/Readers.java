package dev.weir.bench.stack;

import com.google.common.math.Quantiles;
import dev.weir.bench.gateway.Purchase;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.WrongAnswerException;
import dev.weir.cli.client.HttpReply;
import dev.weir.cli.client.Service;
import dev.weir.cli.client.StackClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Eight analysts, who each open a page a second, and one export after another, with no pause. The export's pages are
 * dropped, as its file would be written on another machine.
 */
final class Readers implements AutoCloseable {
    private static final int ANALYSTS = 8;
    private static final Duration THINKING = Duration.ofSeconds(1);

    /** Any load has sent this many purchases by the time that readers come. */
    private static final int KNOWN_PURCHASES = 1000;

    private static final List<Function<Purchase, String>> PAGES = List.of(
            any -> "/v1/alerts?status=open",
            purchase -> "/v1/search?q=" + purchase.id(),
            purchase -> "/v1/decisions?cardId=" + purchase.cardId(),
            purchase -> "/v1/entities?field=merchantId&value=" + purchase.merchantId(),
            purchase -> "/v1/entities/graph?field=cardId&value=" + purchase.cardId() + "&depth=3",
            any -> "/v1/statistics");

    private final StackClient client;
    private final BenchReport report;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<CompletableFuture<Void>> running = new ArrayList<>();
    private final AtomicLong pages = new AtomicLong();
    private final Queue<Double> pageMillis = new ConcurrentLinkedQueue<>();
    private final AtomicLong exportedChars = new AtomicLong();
    private final AtomicLong refused = new AtomicLong();
    private volatile boolean closed;

    Readers(RunningStack stack, BenchReport report) {
        this.client = stack.connection().client(Service.ALERT, "analyst").withPatience(Duration.ZERO);
        this.report = report;
        for (int analyst = 0; analyst < ANALYSTS; analyst++) {
            Random random = new Random(analyst);
            running.add(CompletableFuture.runAsync(() -> browse(random), threads));
        }
        running.add(CompletableFuture.runAsync(this::export, threads));
    }

    void forgetTimes() {
        pageMillis.clear();
    }

    double medianPageMillis() {
        return Quantiles.median().compute(List.copyOf(pageMillis));
    }

    private void browse(Random random) {
        while (!closed) {
            LockSupport.parkNanos(random.nextLong(2 * THINKING.toNanos()));
            long beganNanos = System.nanoTime();
            get(PAGES.get(random.nextInt(PAGES.size())).apply(Purchase.of(random.nextInt(KNOWN_PURCHASES))));
            pageMillis.add((System.nanoTime() - beganNanos) / 1e6);
            pages.incrementAndGet();
        }
    }

    private void export() {
        for (String after = ""; !closed && refused.get() == 0; ) {
            String page = get("/v1/export" + after);
            exportedChars.addAndGet(page.length());
            // Only the page's end is parsed.
            String next = page.substring(page.lastIndexOf("\"next\":") + "\"next\":".length());
            after = next.startsWith("\"") ? "?after=" + next.substring(1, next.indexOf('"', 1)) : "";
        }
    }

    private String get(String path) {
        HttpReply reply = client.send("GET", path, new byte[0], Map.of());
        if (!reply.isSuccess() && refused.incrementAndGet() == 1) {
            report.note("  %s: %s", path, reply.problem());
        }
        return reply.body();
    }

    @Override
    public void close() {
        closed = true;
        threads.shutdown();
        running.forEach(CompletableFuture::join);
        report.note(
                "    meanwhile, %d pages were read and %d MB exported", pages.get(), exportedChars.get() / 1_000_000);
        WrongAnswerException.check("reads refused", refused.get(), 0);
    }
}
