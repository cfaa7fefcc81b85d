package dev.weir.index.recent;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.index.redis.IndexUnavailableException;
import dev.weir.model.event.EventKey;
import dev.weir.model.log.Conflict;
import dev.weir.model.log.IdReport;
import dev.weir.model.log.JobOutput;
import dev.weir.model.log.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jboss.logging.Logger;

/**
 * Takes a decider's word to {@link RecentEvents} and to the waiting calls, on a thread of its own. It never holds the
 * decider up: what Redis does not take is dropped, and Redis then starts afresh.
 */
public final class Announcer implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Announcer.class);
    private static final long MAX_WAITING_BYTES = 16 << 20;
    private static final int MAX_BATCH = 500;

    /** How soon an idle decider puts a wiped Redis back to work. */
    private static final long BEAT_MILLIS = 1_000;

    private static final long RETRY_MILLIS = 100;
    private static final long CLOSE_MILLIS = 1_000;

    private final RecentEvents recent;
    private final long historyMillis;
    private final LongSupplier logTimeMillis;
    private final BlockingQueue<Entry> waiting = new LinkedBlockingQueue<>();
    private final Semaphore released = new Semaphore(0);
    private final AtomicLong waitingBytes = new AtomicLong();
    private final AtomicLong latestMillis = new AtomicLong();
    private final AtomicBoolean afresh = new AtomicBoolean(true);
    private final Thread thread = new Thread(this::run, "weir-announcer");

    private boolean leftSome;

    private volatile boolean closing;

    public Announcer(RecentEvents recent, Duration history, LongSupplier logTimeMillis) {
        this.recent = recent;
        this.historyMillis = history.toMillis();
        this.logTimeMillis = logTimeMillis;
        thread.setDaemon(true);
        thread.start();
    }

    /** Kafka must have the decision's record already. */
    public void decided(JobOutput.Facts facts, byte[] record) {
        EventKey key = facts.event().key();
        String payment = facts.event().transactionId();
        if (payment != null && facts.event().isOutcome()) {
            add(new Entry(Entry.outcomeMarkOf(payment), facts.timeMillis(), Entry.PENDING, new byte[0]));
        }
        StoredDecision decision = new StoredDecision(key, facts.contentHash(), Wire.decisionIn(record));
        add(Entry.decided(decision, facts.timeMillis(), facts.revision()));
    }

    public void refused(Conflict conflict) {
        add(new Entry(conflict.key(), conflict.timeMillis(), Entry.REPEATED, Wire.write(conflict)));
    }

    /** A free id gets a time below any floor, and so is announced without being kept. */
    public void reported(IdReport report) {
        long timeMillis = report.firstMillis() == null ? 0 : report.timeMillis();
        add(new Entry(report.key(), timeMillis, Entry.REPEATED, Wire.write(report)));
    }

    /** What it is told waits for this, or for the next beat, so that a batch of decisions takes one round trip. */
    public void release() {
        if (!waiting.isEmpty()) {
            released.release();
        }
    }

    /** For when Kafka may have a revision of which Redis was not told. */
    public void startAfresh() {
        afresh.set(true);
    }

    private void add(Entry entry) {
        latestMillis.accumulateAndGet(entry.timeMillis(), Math::max);
        if (waitingBytes.get() > MAX_WAITING_BYTES) {
            startAfresh();
        } else {
            waitingBytes.addAndGet(entry.content().length);
            waiting.add(entry);
        }
    }

    private void run() {
        try {
            while (!closing || !waiting.isEmpty()) {
                if (!announce(nextBatch())) {
                    startAfresh();
                    Thread.sleep(RETRY_MILLIS);
                }
            }
        } catch (InterruptedException tooSlow) {
            // The next owner of the decider's partitions starts afresh.
        }
    }

    private List<Entry> nextBatch() throws InterruptedException {
        if (!afresh.get() && !leftSome && !closing) {
            var unused = released.tryAcquire(BEAT_MILLIS, MILLISECONDS);
        }
        released.drainPermits();
        List<Entry> batch = new ArrayList<>();
        leftSome = waiting.drainTo(batch, MAX_BATCH) == MAX_BATCH;
        waitingBytes.addAndGet(
                -batch.stream().mapToLong(entry -> entry.content().length).sum());
        return batch;
    }

    private boolean announce(List<Entry> batch) {
        boolean inDoubt = afresh.getAndSet(false);
        long presentMillis = Math.max(latestMillis.get(), logTimeMillis.getAsLong());
        try {
            // An id is free again once history has forgotten it.
            recent.announce(new RecentWrite(batch, presentMillis - historyMillis, presentMillis, inDoubt));
            return true;
        } catch (IndexUnavailableException e) {
            LOG.debug(e.getMessage());
        } catch (RuntimeException e) {
            LOG.error("Decisions were not announced", e);
        }
        return false;
    }

    /** First gives Redis a moment to take what is left, because calls are waiting for it. */
    @Override
    public void close() {
        closing = true;
        released.release();
        try {
            thread.join(CLOSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.interrupt();
    }
}
