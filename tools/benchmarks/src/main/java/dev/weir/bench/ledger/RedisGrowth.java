package dev.weir.bench.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.bench.process.Child;
import dev.weir.bench.process.Waiting;
import dev.weir.bench.process.Workplace;
import dev.weir.bench.report.BenchReport;
import dev.weir.bench.report.Finding;
import dev.weir.bench.report.WrongAnswerException;
import dev.weir.bench.stack.StoredBytes;
import dev.weir.index.recent.Entry;
import dev.weir.index.recent.RecentWrite;
import dev.weir.index.recent.StoredDecision;
import dev.weir.index.redis.RedisKeys;
import dev.weir.ledger.events.EventWriter;
import dev.weir.ledger.follow.Located;
import dev.weir.model.decision.Decision;
import dev.weir.model.event.Event;
import dev.weir.model.event.EventKey;
import dev.weir.stack.up.LocalRedis;
import dev.weir.stack.up.Ports;
import dev.weir.stack.up.StackFolder;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import redis.clients.jedis.Jedis;

/** Redis's memory as the ledger's payments pass through it. They are written as the decider writes them. */
final class RedisGrowth {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int BATCH = 500;

    /** Redis keeps a fixed number of bytes, but which decisions make them up differs. */
    private static final double LEVEL = 1.01;

    private final Jedis redis;
    private final Payments payments;
    private final BenchReport report;
    private long written;

    private RedisGrowth(Jedis redis, Payments payments, BenchReport report) {
        this.redis = redis;
        this.payments = payments;
        this.report = report;
    }

    @SuppressWarnings("try") // The server only has to run.
    static void run(Workplace workplace, Payments payments, List<Long> sizes, BenchReport report)
            throws IOException, InterruptedException {
        Ports ports = Ports.anyFree();
        String password = UUID.randomUUID().toString();
        try (StackFolder folder = StackFolder.claim(workplace.newFolder("redis"));
                Child server = new Child(LocalRedis.launch(folder, ports, password, System.getenv()), folder.logs())) {
            Waiting.until("Redis", PATIENCE, () -> Ports.isListening(ports.redis()));
            try (Jedis redis = new Jedis(URI.create(LocalRedis.url(ports, password)), (int) PATIENCE.toMillis())) {
                new RedisGrowth(redis, payments, report).growThrough(sizes);
            }
        }
    }

    private void growThrough(List<Long> sizes) {
        long first = sizes.get(0);
        double firstBytes = growTo(first);
        if (holds(0)) {
            report.note("  Redis's growth is not measured, as %,d payments do not fill it", first);
            return;
        }
        for (long size : sizes.subList(1, sizes.size())) {
            String measure = String.format(Locale.ROOT, "Redis at %,d payments / at %,d, memory", size, first);
            report.add(Finding.atMost(measure, growTo(size) / firstBytes, LEVEL));
        }
    }

    /** Returns the bytes that Redis then uses. */
    private long growTo(long size) {
        while (written < size) {
            long end = Math.min(size, written + BATCH);
            write(payments.log(written, end).stream()
                    .map(Located::value)
                    .map(RedisGrowth::entryOf)
                    .toList());
            written = end;
        }
        WrongAnswerException.checkEqual("Redis has the newest payment", holds(size - 1), true);
        long bytes = StoredBytes.redis(redis);
        report.note("  Redis holds the newest %,d of %,d payments", redis.zcard(RedisKeys.RECENT_TIMES), size);
        report.add(Finding.of(String.format(Locale.ROOT, "Redis at %,d payments, MB", size), bytes / 1e6));
        return bytes;
    }

    /** History never ends here, so only the limit on the size makes Redis forget. */
    private void write(List<Entry> entries) {
        byte[][] arguments = new RecentWrite(entries, 0, 0L, false)
                .arguments("bench").stream()
                        .map(argument -> argument instanceof byte[] bytes
                                ? bytes
                                : argument.toString().getBytes(UTF_8))
                        .toArray(byte[][]::new);
        redis.eval(RecentWrite.SCRIPT.source().getBytes(UTF_8), 0, arguments);
    }

    private boolean holds(long payment) {
        return redis.hexists(RedisKeys.RECENT_EVENTS, new EventKey(Event.TRANSACTION, Payments.id(payment)).text());
    }

    private static Entry entryOf(EventWriter.Revision revision) {
        Decision decision = revision.decision();
        StoredDecision stored = new StoredDecision(decision.event().key(), revision.contentHash(), revision.json());
        return Entry.decided(stored, decision.time().toEpochMilli(), decision.revision());
    }
}
