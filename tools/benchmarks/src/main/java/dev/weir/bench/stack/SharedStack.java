package dev.weir.bench.stack;

import dev.weir.bench.process.Workplace;
import dev.weir.bench.report.BenchReport;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stack that the suites hand on to one another, so that only the first has to wait for it to be warm. */
public final class SharedStack implements AutoCloseable {
    private final Workplace workplace;
    private final BenchReport report;
    private @Nullable LoadedStack current;
    private boolean warm;
    private long redisBytesWhenWarm;

    public SharedStack(Workplace workplace, BenchReport report) {
        this.workplace = workplace;
        this.report = report;
    }

    /** Replaces the stack with one that has only just said that it is ready. */
    LoadedStack fresh() throws IOException, InterruptedException {
        discard();
        current = new LoadedStack(workplace, Map.of(), report);
        return current;
    }

    LoadedStack warm() throws IOException, InterruptedException {
        LoadedStack loaded = current == null ? fresh() : current;
        if (!warm) {
            loaded.warmUp();
            redisBytesWhenWarm = StoredBytes.redis(loaded.stack());
            warm = true;
        }
        return loaded;
    }

    long redisBytesWhenWarm() {
        return redisBytesWhenWarm;
    }

    /** The next suite gets a new stack. */
    public void discard() {
        if (current != null) {
            current.close();
        }
        current = null;
        warm = false;
    }

    @Override
    public void close() {
        discard();
    }
}
